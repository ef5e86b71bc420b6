#include "package_script.h"

#include "lookup.h"
#include "node_link.h"
#include "options.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

/* Also adds each node_modules/.bin on the way to the root to `bins`. */
static char *find_package(const char *folder, GString *bins)
{
    g_autofree char *bin = g_build_filename(folder, "node_modules", ".bin", NULL);
    if (g_file_test(bin, G_FILE_TEST_IS_DIR) && !lookup_is_planted(folder))
        g_string_append_printf(bins, "%s:", bin);
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *above = g_str_equal(parent, folder) ? NULL : find_package(parent, bins);
    g_autofree char *own = g_build_filename(folder, "package.json", NULL);
    return access(own, F_OK) == 0 ? g_steal_pointer(&own) : g_steal_pointer(&above);
}

static char *read_script(const char *path, const char *name)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error)) {
        cli_complain("%s", error->message);
        return NULL;
    }
    json_error_t flaw;
    json_t *package = json_loads(text + (g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0), 0, &flaw);
    char *script =
        g_strdup(json_string_value(json_object_get(json_object_get(package, "scripts"), name)));
    if (!package)
        cli_complain("%s:%d: %s", path, flaw.line, flaw.text);
    else if (!script)
        cli_complain("%s has no script named %s", path, name);
    json_decref(package);
    return script;
}

char *package_script_prepare(const char *name, const char *const *args)
{
    g_autofree char *here = g_get_current_dir();
    g_autoptr(GString) path = g_string_new(NULL);
    g_autofree char *package = find_package(here, path);
    if (!package) {
        cli_complain("--run finds no package.json in %s or above it", here);
        return NULL;
    }
    g_autofree char *script = read_script(package, name), *folder = g_path_get_dirname(package);
    if (!script)
        return NULL;
    g_string_append(path, g_getenv("PATH") ? g_getenv("PATH") : DEFAULT_PATH);
    if (chdir(folder) != 0 || setenv("PATH", path->str, true) != 0 ||
        setenv("NODE_RUN_SCRIPT_NAME", name, true) != 0 ||
        setenv("NODE_RUN_PACKAGE_JSON_PATH", package, true) != 0) {
        cli_complain("cannot run %s in %s: %s", name, folder, g_strerror(errno));
        return NULL;
    }
    GString *line = g_string_new(script);
    for (; *args; args++) {
        g_autofree char *quoted = g_shell_quote(*args);
        g_string_append_printf(line, " %s", quoted);
    }
    return g_string_free(line, FALSE);
}
