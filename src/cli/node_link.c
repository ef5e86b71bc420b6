#include "node_link.h"

#include "options.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KEY_LENGTH = 12 };

static const char OWN_PROGRAM[] = "/proc/self/exe";
static char *link_path;

bool is_named_node(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return g_str_equal(name, "node") || g_str_equal(name, "nodejs");
}

static bool is_own_program(const char *path)
{
    struct stat own, other;
    return stat(OWN_PROGRAM, &own) == 0 && stat(path, &other) == 0 && own.st_dev == other.st_dev &&
           own.st_ino == other.st_ino;
}

void node_link_detect(const char *argv0)
{
    /* A parent may choose any argv[0], but after a #! line only that names the interpreter. */
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const char *const paths[] = {(const char *)getauxval(AT_EXECFN), argv0};
    for (size_t i = 0; i < G_N_ELEMENTS(paths) && !link_path; i++)
        if (paths[i] && is_named_node(paths[i]) && is_own_program(paths[i]))
            link_path = g_canonicalize_filename(paths[i], NULL);
}

const char *node_link_path(void)
{
    return link_path;
}

/* No other user can rename or replace what is ours in `folder`, nor any folder above it. */
static bool keeps_others_out(const char *folder)
{
    /* In a user namespace, root has another number. */
    struct stat info, root;
    if (stat(folder, &info) != 0 || stat("/", &root) != 0)
        return false;
    g_autofree char *parent = g_path_get_dirname(folder);
    bool is_root = g_str_equal(parent, folder);
    errno = EPERM;
    return (info.st_uid == 0 || info.st_uid == root.st_uid || info.st_uid == geteuid()) &&
           (!(info.st_mode & (S_IWGRP | S_IWOTH)) || info.st_mode & S_ISVTX) &&
           (is_root || keeps_others_out(parent));
}

static bool make_own_folder(const char *path)
{
    struct stat info;
    if ((mkdir(path, 0755) != 0 && errno != EEXIST) || lstat(path, &info) != 0)
        return false;
    errno = EPERM;
    return S_ISDIR(info.st_mode) && info.st_uid == geteuid() &&
           !(info.st_mode & (S_IWGRP | S_IWOTH));
}

static bool make_link(const char *folder, const char *name, const char *target)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (symlink(target, path) == 0)
        return true;
    if (errno != EEXIST)
        return false;
    /* A cleaner of temporary files goes by age. */
    (void)utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW);
    g_autofree char *present = g_file_read_link(path, NULL);
    errno = EEXIST;
    return g_strcmp0(present, target) == 0;
}

static char *displaced_prefix(const char *program)
{
    g_autofree char *found = g_find_program_in_path("node");
    g_autofree char *real = found ? realpath(found, NULL) : NULL;
    return g_canonicalize_filename("../..", real ? real : program);
}

/* Returns the folder that holds `node`, or NULL with errno. */
static char *make_links(const char *home, const char *program, const char *prefix)
{
    static const char *const parts[] = {"bin", "etc", "include", "lib", "share"};
    g_autofree char *targets = g_strconcat(program, "\n", prefix, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, targets, -1);
    g_autofree char *top = g_strdup_printf("%s/%.*s", home, KEY_LENGTH, key);
    g_autofree char *folder = g_build_filename(top, "rondo", NULL);
    if (!make_own_folder(home) || !make_own_folder(top) || !make_own_folder(folder))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *target = g_build_filename(prefix, parts[i], NULL);
        if (!make_link(top, parts[i], target))
            return NULL;
    }
    bool is_made = make_link(folder, "node", program) && make_link(folder, "nodejs", program);
    return is_made ? g_steal_pointer(&folder) : NULL;
}

/* TMPDIR comes late, as it is often a folder of the user's, or one that a run removes. */
static char *make_folder(const char *program)
{
    const char *const places[] = {"/tmp", g_getenv("XDG_RUNTIME_DIR"), "/dev/shm",
                                  g_getenv("TMPDIR")};
    g_autofree char *prefix = displaced_prefix(program);
    g_autoptr(GString) failures = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *place = places[i] ? realpath(places[i], NULL) : NULL;
        if (!place || strchr(place, ':'))
            continue;
        g_autofree char *home = g_strdup_printf("%s/rondo-%u", place, geteuid());
        char *folder = keeps_others_out(place) ? make_links(home, program, prefix) : NULL;
        if (folder)
            return folder;
        g_string_append_printf(failures, "%s: %s; ", home, g_strerror(errno));
    }
    cli_complain("cannot make a folder for `node` that no other user can change (%sTMPDIR may name "
                 "another place)",
                 failures->str);
    return NULL;
}

/* In a tree that this rondo has already entered, the link is there. */
static char *folder_on_path(void)
{
    g_autofree char *found = g_find_program_in_path("node");
    return found && g_str_has_suffix(found, "/rondo/node") && is_own_program(found)
               ? g_path_get_dirname(found)
               : NULL;
}

bool node_link_adopt(void)
{
    g_autofree char *program = realpath(OWN_PROGRAM, NULL);
    if (!program)
        return cli_complain("cannot find rondo's own file: %s", g_strerror(errno));
    g_autofree char *folder = folder_on_path();
    if (!folder && !(folder = make_folder(program)))
        return false;
    g_free(link_path);
    link_path = g_build_filename(folder, "node", NULL);

    const char *rest = g_getenv("PATH");
    g_autofree char *path = g_strconcat(folder, ":", rest ? rest : DEFAULT_PATH, NULL);
    return setenv("PATH", path, true) == 0 ||
           cli_complain("cannot set PATH: %s", g_strerror(errno));
}
