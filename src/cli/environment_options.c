#include "environment_options.h"

#include <glib.h>

/* The grammar of lib/internal/util/parse_env.js: a name, then a value in one of four forms. */
static const char ASSIGNMENT[] =
    "^(?:\xEF\xBB\xBF)?[ \t]*(?:export +)?([^#=\\s][^=\n]*)=[ \t]*"
    "(?|\"([^\"]*)\"|'([^']*)'|`([^`]*)`|([\"'`][^\r\n]*|[^#\r\n]*))[^\n]*";

/* A file that cannot be read is reported when the program loads it. A pipe can be read only once.
 */
static void read_env_file(const char *path, char **options)
{
    g_autofree char *text = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, NULL, NULL))
        return;
    g_autoptr(GRegex) assignment =
        g_regex_new(ASSIGNMENT, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(assignment, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!g_str_equal(g_strchomp(name), "NODE_OPTIONS"))
            continue;
        g_free(*options);
        *options = g_match_info_fetch(match, 2);
    }
}

char *options_in_env_files(const runtime_flag *flags)
{
    char *options = NULL;
    for (; flags->name; flags++)
        if (g_str_has_prefix(flags->name, "env-file"))
            read_env_file(flags->value, &options);
    return options;
}

char **options_in_variables(char **environment)
{
    static const struct {
        const char *variable, *option;
    } rows[] = {
        {"NODE_PENDING_DEPRECATION", "--pending-deprecation"},
        {"NODE_PRESERVE_SYMLINKS", "--preserve-symlinks"},
        {"NODE_PRESERVE_SYMLINKS_MAIN", "--preserve-symlinks-main"},
        {"NODE_REDIRECT_WARNINGS", "--redirect-warnings="},
        {"NODE_USE_SYSTEM_CA", "--use-system-ca"},
    };
    GPtrArray *words = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *value = g_environ_getenv(environment, rows[i].variable);
        bool takes_value = g_str_has_suffix(rows[i].option, "=");
        if (value && (takes_value ? *value : g_str_equal(value, "1")))
            g_ptr_array_add(words, g_strconcat(rows[i].option, takes_value ? value : NULL, NULL));
    }
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, FALSE);
}
