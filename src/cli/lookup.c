#include "lookup.h"

#include "node_link.h"

#include <jansson.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const NODE_ENDINGS[] = {"", ".js", ".json", ".node", NULL};
/* Those that a preloaded compiler may add. */
static const char *const HOOK_ENDINGS[] = {".ts",  ".tsx", ".cts",    ".mts", ".jsx",
                                           ".cjs", ".mjs", ".coffee", NULL};

static bool is_file_with(const char *stem, const char *const *endings)
{
    for (; *endings; endings++) {
        g_autofree char *path = g_strconcat(stem, *endings, NULL);
        struct stat info;
        if (stat(path, &info) == 0 && !S_ISDIR(info.st_mode))
            return true;
    }
    return false;
}

/* A package.json that cannot be parsed counts, so that the loader reports it. */
static bool names_main(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "package.json", NULL);
    if (access(path, R_OK) != 0)
        return false;
    json_t *package = json_load_file(path, 0, NULL);
    bool has_main = !package || json_is_string(json_object_get(package, "main"));
    json_decref(package);
    return has_main;
}

static bool is_module(const char *word, const char *const *endings)
{
    if (is_file_with(word, endings))
        return true;
    g_autofree char *index = g_build_filename(word, "index", NULL);
    return is_file_with(index, endings + !**endings) || names_main(word);
}

static char *command_in(const char *folder, const char *word)
{
    g_autofree char *file = g_build_filename(folder, word, NULL);
    bool runs = g_file_test(file, G_FILE_TEST_IS_REGULAR) && access(file, X_OK) == 0;
    return runs ? g_canonicalize_filename(file, NULL) : NULL;
}

bool lookup_is_planted(const char *folder)
{
    g_autofree char *modules = g_build_filename(folder, "node_modules", NULL);
    struct stat around, info;
    return stat(folder, &around) == 0 && around.st_mode & S_IWOTH && around.st_mode & S_ISVTX &&
           lstat(modules, &info) == 0 && info.st_uid != geteuid() && info.st_uid != around.st_uid;
}

static char *find_installed(const char *folder, const char *word)
{
    g_autofree char *bin = g_build_filename(folder, "node_modules", ".bin", NULL);
    char *file = lookup_is_planted(folder) ? NULL : command_in(bin, word);
    g_autofree char *parent = g_path_get_dirname(folder);
    return file || g_str_equal(parent, folder) ? file : find_installed(parent, word);
}

static const char *search_path(void)
{
    const char *path = g_getenv("PATH");
    return path ? path : DEFAULT_PATH;
}

static char *find(const char *word)
{
    if (is_named_node(word))
        return g_strdup("node");
    g_autofree char *here = getcwd(NULL, 0);
    char *file = here ? find_installed(here, word) : NULL;
    g_auto(GStrv) folders = g_strsplit(search_path(), ":", -1);
    for (char **folder = folders; *folder && !file; folder++)
        file = command_in(**folder ? *folder : ".", word);
    return file;
}

bool lookup_is_command(const command_line *line)
{
    static const char *const other_uses[] = {"eval",    "print", "check", "test",
                                             "version", "help",  "run",   NULL};
    static const char *const hooks[] = {"require", "import", "loader", "experimental-loader", NULL};
    const char *word = line->options.args[0];
    if (node_link_path() || !word || !*word || *word == '-' || *word == '.' || strchr(word, '/') ||
        command_line_has_any(line, other_uses) || is_module(word, NODE_ENDINGS))
        return false;
    bool has_hooks = command_line_has_any(line, hooks);
    if (has_hooks && is_module(word, HOOK_ENDINGS))
        return false;
    if (!has_hooks && !strchr(word, '.') && access(word, F_OK) != 0)
        return true;
    /* A hook may resolve any word, and the loader best explains a folder or a missing app.js. */
    g_autofree char *file = find(word);
    return file;
}

char *lookup_find(const char *word)
{
    char *file = find(word);
    if (file)
        return file;
    g_autofree char *here = g_get_current_dir();
    cli_complain("cannot find %s: it is no program in %s, and no command in node_modules/.bin of "
                 "that folder or one above, or on PATH (%s)",
                 word, here, search_path());
    /* A program that starts its own runtime on a script looks for Node's error. */
    cli_complain("Error: Cannot find module '%s' (MODULE_NOT_FOUND)", word);
    return NULL;
}
