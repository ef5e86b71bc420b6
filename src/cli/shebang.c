#include "shebang.h"

#include "node_link.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { HEAD_SIZE = 32768 };

static bool read_head(const char *file, char head[HEAD_SIZE])
{
    int fd = open(file, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t size = read(fd, head, HEAD_SIZE - 1);
    close(fd);
    head[MAX(size, 0)] = '\0';
    return size > 0;
}

/* Skips `env` and its settings. Any option but -S is left for the real one to carry out. */
static char **skip_env(char **words, GStrvBuilder *settings)
{
    if (!g_str_has_suffix(*words, "/env"))
        return words;
    words++;
    if (*words && (g_str_equal(*words, "-S") || g_str_equal(*words, "--split-string")))
        words++;
    for (; *words && **words != '-' && strchr(*words, '='); words++)
        g_strv_builder_add(settings, *words);
    return words;
}

static bool read_line(const char *head, const char *file, GStrvBuilder *settings,
                      GStrvBuilder *words)
{
    g_autofree char *line = g_strndup(head, strcspn(head, "\r\n"));
    g_auto(GStrv) parts = NULL;
    if (strchr(line, '$') || !g_shell_parse_argv(line, NULL, &parts, NULL))
        return false;
    char **interpreter = skip_env(parts, settings);
    if (!*interpreter || !is_named_node(*interpreter))
        return false;
    g_strv_builder_addv(words, (const char **)interpreter + 1);
    g_strv_builder_add(words, file);
    return true;
}

static char *first_group(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* Such a script prefers a `node` in its own folder to the one on PATH. */
static bool read_shim(const char *head, const char *file, GStrvBuilder *settings,
                      GStrvBuilder *words)
{
    if (!strstr(head, "[ -x \"$basedir/node\" ]"))
        return false;
    g_autofree char *call =
        first_group("^ +exec node +([^$\n]*\"\\$basedir/[^$\"\n]+\") +\"\\$@\"$", head);
    g_auto(GStrv) parts = NULL;
    int count;
    if (!call || !g_shell_parse_argv(call, &count, &parts, NULL))
        return false;
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *script = g_strconcat(folder, strchr(parts[count - 1], '/'), NULL);
    if (access(script, R_OK) != 0)
        return false;
    for (int i = 0; i < count - 1; i++)
        g_strv_builder_add(words, parts[i]);
    g_strv_builder_add(words, script);

    g_autofree char *modules = first_group("^ *export NODE_PATH=\"([^$\"\n]+)\"$", head);
    const char *present = g_getenv("NODE_PATH");
    if (modules) {
        g_autofree char *setting =
            g_strconcat("NODE_PATH=", modules, present && *present ? ":" : NULL, present, NULL);
        g_strv_builder_add(settings, setting);
    }
    return true;
}

bool shebang_read(const char *file, node_start *start)
{
    char head[HEAD_SIZE];
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new(), words = g_strv_builder_new();
    if (!read_head(file, head) || !g_str_has_prefix(head, "#!") ||
        !(read_line(head + 2, file, settings, words) || read_shim(head, file, settings, words)))
        return false;
    *start = (node_start){g_strv_builder_end(settings), g_strv_builder_end(words)};
    return true;
}

void node_start_clear(node_start *start)
{
    g_strfreev(start->settings);
    g_strfreev(start->words);
}
