#include "launch.h"

#include "command_frame.h"
#include "commands.h"
#include "inherited_state.h"
#include "lookup.h"
#include "node_link.h"
#include "package_script.h"
#include "record/watch.h"
#include "shebang.h"
#include "time_options.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STATUS_CANNOT_RUN = 126 };

static bool set_variable(const char *name, const char *value)
{
    return setenv(name, value, true) == 0 ||
           cli_complain("cannot set %s: %s", name, g_strerror(errno));
}

static const option *row_of(const option *const *tables, const runtime_flag *flag)
{
    g_autofree char *word = g_strconcat("--", flag->name, NULL);
    return options_find(tables, word);
}

static bool check_options(const command_line *line, const option *const *tables, bool has_tool)
{
    for (const runtime_flag *flag = line->options.flags; flag->name; flag++) {
        const option *row = row_of(tables, flag);
        bool is_page = g_str_equal(flag->name, "loop") && g_str_equal(flag->value, "browser");
        bool is_for_us =
            row->scope == OPTION_OF_COMMAND && (has_tool || g_str_equal(row->name, "run"));
        if (is_page || (row->not_in_environment && !is_for_us))
            return cli_complain("--%s%s cannot be given to a command or to --run, as it would not "
                                "hold for all that is started",
                                flag->name, is_page ? "=browser" : "");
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
    if (!check_options(line, tables, false))
        return STATUS_BAD_OPTION;
    g_auto(GStrv) argv = prepare(line, file);
    return argv ? become(argv) : STATUS_CANNOT_RUN;
}

int launch_script(const command_line *line, const option *const *tables)
{
    if (!check_options(line, tables, false))
        return STATUS_BAD_OPTION;
    g_autofree char *script = package_script_prepare(command_text(line, "run"), line->options.args);
    if (!script || !node_link_adopt() || !pass_options_on(line))
        return EXIT_FAILURE;
    return become((char *[]){"/bin/sh", "-c", script, NULL});
}

/* ---- Under a tool ---- */

static const char STARTER[] =
    "require('child_process').spawn(process.argv[1], process.argv.slice(2), { stdio: 'inherit' })"
    ".on('exit', (status, signal) => signal ? process.kill(process.pid, signal) : "
    "process.exit(status));";

/* The argv of the line's command. It is empty if there is no command, and NULL after a complaint.
 */
static GStrv prepare_within(const command_line *line, const option *const *tables)
{
    if (!lookup_is_command(line))
        return g_strdupv((char *[]){NULL});
    g_autofree char *file = lookup_find(line->options.args[0]);
    return file && check_options(line, tables, true) ? prepare(line, file) : NULL;
}

/* A schedule's command is found from the schedule's folder, where only the program is to stay. */
static GStrv prepare_in(const char *folder, const command_line *line, const option *const *tables)
{
    if (!folder)
        return prepare_within(line, tables);
    int here = open(".", O_PATH | O_CLOEXEC);
    bool has_moved = here >= 0 && chdir(folder) == 0;
    g_auto(GStrv) argv = has_moved ? prepare_within(line, tables) : NULL;
    bool is_back = has_moved && fchdir(here) == 0;
    if (!is_back)
        cli_complain("cannot look in %s: %s", folder, g_strerror(errno));
    if (here >= 0)
        close(here);
    return is_back ? g_steal_pointer(&argv) : NULL;
}

static const char *const FILELESS[] = {"eval", "print", "test", NULL};

static bool runs_a_program(const command_line *line)
{
    static const char *const others[] = {"version", "help", "run", NULL};
    return !command_line_has_any(line, others) &&
           (line->options.args[0] || command_line_has_any(line, FILELESS));
}

/* The tool looks at the script before the program has entered the schedule's folder. */
static void anchor_script(command_line *inner, const char *folder)
{
    char **script = (char **)inner->options.args;
    if (!folder || command_line_has_any(inner, FILELESS) || g_str_equal(*script, "-"))
        return;
    g_autofree char *relative = *script;
    *script = g_canonicalize_filename(relative, folder);
}

static void add_tool_options(command_line *inner, const option *const *tables)
{
    for (const runtime_flag *flag = inner->typed->options.flags; flag->name; flag++)
        if (row_of(tables, flag)->scope == OPTION_OF_COMMAND)
            g_array_append_vals(inner->flags, flag, 1);
    inner->options.flags = &g_array_index(inner->flags, runtime_flag, 0);
}

int launch_within(const command_line *line, const option *const *tables,
                  int (*run)(const command_line *line))
{
    g_auto(GStrv) argv = prepare_in(time_options_folder(), line, tables);
    if (!argv || !*argv)
        return argv ? run(line) : STATUS_ERROR;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "--eval", STARTER, "--", NULL);
    g_strv_builder_addv(builder, (const char **)argv);
    g_auto(GStrv) starter = g_strv_builder_end(builder);

    const option *const of_node[] = {run_options, program_options, NULL};
    bool is_node = g_str_equal(*argv, node_link_path());
    command_line inner;
    bool is_valid = command_line_parse(&inner, of_node, "node", is_node ? argv + 1 : starter);
    if (is_valid && is_node && !runs_a_program(&inner)) {
        is_node = false;
        command_line_close(&inner);
        is_valid = command_line_parse(&inner, of_node, "node", starter);
    }
    int status = STATUS_ERROR;
    if (is_valid) {
        if (!is_node)
            watch_set_runner();
        inner.typed = line;
        anchor_script(&inner, time_options_folder());
        add_tool_options(&inner, tables);
        status = run(&inner);
    }
    command_line_close(&inner);
    return status;
}
