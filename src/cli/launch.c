#include "launch.h"

#include "inherited_state.h"
#include "lookup.h"
#include "node_link.h"
#include "shebang.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STATUS_CANNOT_RUN = 126 };

static bool set_variable(const char *name, const char *value)
{
    return setenv(name, value, true) == 0 ||
           cli_complain("cannot set %s: %s", name, g_strerror(errno));
}

static bool check_options(const command_line *line, const option *const *tables)
{
    for (const runtime_flag *flag = line->options.flags; flag->name; flag++) {
        g_autofree char *word = g_strconcat("--", flag->name, NULL);
        const option *row = options_find(tables, word);
        bool is_page = g_str_equal(flag->name, "loop") && g_str_equal(flag->value, "browser");
        if (is_page || (row && row->not_in_environment))
            return cli_complain("%s%s cannot be given to a command such as %s, as it would not "
                                "hold for all that the command starts",
                                word, is_page ? "=browser" : "", line->options.args[0]);
    }
    return true;
}

static bool pass_options_on(const command_line *line)
{
    if (!*line->exec_argv)
        return true;
    g_autoptr(GString) text = g_string_new(g_getenv(TREE_OPTIONS));
    for (char **word = line->exec_argv; *word; word++) {
        g_autofree char *quoted = g_shell_quote(*word);
        g_string_append_printf(text, "%s%s", text->len ? " " : "", quoted);
    }
    return set_variable(TREE_OPTIONS, text->str);
}

/* As under npx, an installed command finds the others by name. */
static bool add_neighbours_to_path(const char *file)
{
    g_autofree char *folder = g_path_get_dirname(file);
    if (!g_str_has_suffix(folder, "/node_modules/.bin") || strchr(folder, ':'))
        return true;
    const char *path = g_getenv("PATH");
    int link_length = (int)strcspn(path, ":");
    g_autofree char *longer =
        g_strdup_printf("%.*s:%s%s", link_length, path, folder, path + link_length);
    return set_variable("PATH", longer);
}

static bool apply_settings(char **settings)
{
    for (; *settings; settings++) {
        g_auto(GStrv) pair = g_strsplit(*settings, "=", 2);
        if (!set_variable(pair[0], pair[1]))
            return false;
    }
    return true;
}

/* Sets up the environment, and returns the command's argv, or NULL having complained. */
static GStrv prepare(const command_line *line, const char *file)
{
    if (!node_link_adopt() || !add_neighbours_to_path(file) || !pass_options_on(line))
        return NULL;
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_auto(node_start) start = {0};
    bool is_node = g_str_equal(file, "node") || shebang_read(file, &start);
    if (start.settings && !apply_settings(start.settings))
        return NULL;
    g_strv_builder_add(argv, is_node ? node_link_path() : file);
    if (start.words)
        g_strv_builder_addv(argv, (const char **)start.words);
    g_strv_builder_addv(argv, (const char **)line->options.args + 1);
    return g_strv_builder_end(argv);
}

static int become(char **argv)
{
    inherited_state_restore();
    /* This one gives a script with no #! line to the shell. */
    execvp(argv[0], argv);
    cli_complain("cannot run %s: %s", argv[0],
                 errno == ENOENT ? "its interpreter is missing" : g_strerror(errno));
    return STATUS_CANNOT_RUN;
}

int launch_command(const command_line *line, const option *const *tables)
{
    g_autofree char *file = lookup_find(line->options.args[0]);
    if (!file)
        return EXIT_FAILURE;
    if (!check_options(line, tables))
        return STATUS_BAD_OPTION;
    g_auto(GStrv) argv = prepare(line, file);
    return argv ? become(argv) : STATUS_CANNOT_RUN;
}
