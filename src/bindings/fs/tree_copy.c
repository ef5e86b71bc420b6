/*
 * copyTree(source, target, mode of copyFile, options): copies a folder to a name that is free. As
 * in Node 26 it is one request. It has a step for each entry, and its data is a stack of what is
 * left to do: a job's letter, then a path from the root, then a zero.
 */
#include "request.h"

#include "record/steer.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Places in the request's numbers. */
enum { COPY_MODE, OPTIONS, FAILURE };
/* As in lib/internal/fs/copy.js. */
enum { KEEPS_TIMES = 1, KEEPS_LINK_TEXT = 2 };
enum { COPY_ENTRY = 'c', FINISH_FOLDER = 'f' };

static void push_job(fs_request *r, char job, const char *path)
{
    if (!fs_reserve(r, strlen(path) + 2))
        return;
    r->data[r->size] = job;
    r->size = (size_t)(stpcpy(r->data + r->size + 1, path) + 1 - r->data);
}

static char *pop_job(fs_request *r)
{
    const char *end_of_previous = memrchr(r->data, '\0', r->size - 1);
    r->size = end_of_previous ? (size_t)(end_of_previous + 1 - r->data) : 0;
    return g_strdup(r->data + r->size);
}

/* Drops the jobs, and leaves the path in their place. */
static bool fail(fs_request *r, int error, const char *syscall, const char *path)
{
    r->numbers[FAILURE] = -error;
    r->syscall = syscall;
    r->size = 0;
    if (fs_reserve(r, strlen(path) + 1))
        stpcpy(r->data, path);
    return false;
}

/* Changes go through the other operations, which know how to make them in virtual time. */
static bool change(fs_request *r, const char *name, fs_request part)
{
    fs_run_part(r, name, &part);
    return part.status >= 0 ||
           fail(r, (int)-part.status, part.syscall, part.paths[1] ? part.paths[1] : part.paths[0]);
}

static bool examine(fs_request *r, const char *path, int flags)
{
    return statx(AT_FDCWD, path, flags, STATX_BASIC_STATS | STATX_BTIME, &r->file) == 0 ||
           fail(r, errno, flags ? "lstat" : "stat", path);
}

static void copy_times_and_mode(fs_request *r, const char *from, char *to)
{
    if (!examine(r, from, 0))
        return;
    if (r->numbers[OPTIONS] & KEEPS_TIMES) {
        if (steer_current())
            fs_show_virtual_times(&r->file);
        struct statx_timestamp read = r->file.stx_atime, written = r->file.stx_mtime;
        fs_request dating = {
            .paths = {to},
            .times = {{read.tv_sec, read.tv_nsec}, {written.tv_sec, written.tv_nsec}}};
        if (!change(r, "fs.utimes", dating))
            return;
    }
    change(r, "fs.chmod", (fs_request){.paths = {to}, .numbers = {r->file.stx_mode & ALLPERMS}});
}

/* Where a relative link leads, by its text alone. What must be a folder keeps a slash. */
static char *absolute_text(const char *link, const char *text)
{
    g_autofree char *parent = g_path_get_dirname(link);
    g_autofree char *joined = g_strconcat(parent, "/", text, NULL);
    g_autofree char *whole = g_canonicalize_filename(joined, NULL);
    bool is_folder = g_str_has_suffix(joined, "/") || g_str_has_suffix(joined, "/.") ||
                     g_str_has_suffix(joined, "/..");
    return g_build_filename(whole, is_folder ? "/" : NULL, NULL);
}

static bool copy_link(fs_request *r, const char *from, char *to)
{
    char text[PATH_MAX + 1] = "";
    if (readlink(from, text, PATH_MAX) < 0)
        return fail(r, errno, "readlink", from);
    bool is_kept = r->numbers[OPTIONS] & KEEPS_LINK_TEXT || text[0] == '/';
    g_autofree char *wanted = is_kept ? g_strdup(text) : absolute_text(from, text);
    return change(r, "fs.symlink", (fs_request){.paths = {wanted, to}});
}

static bool push_entries(fs_request *r, const char *from, const char *path)
{
    struct dirent **found;
    int count = scandir(from, &found, fs_is_not_dots, NULL);
    if (count < 0)
        return fail(r, errno, "opendir", from);
    /* Its mode is set last, as that may forbid writing. */
    push_job(r, FINISH_FOLDER, path);
    while (count-- > 0) {
        g_autofree char *inner = g_build_filename(path, found[count]->d_name, NULL);
        push_job(r, COPY_ENTRY, inner);
        free(found[count]);
    }
    free(found);
    return true;
}

static void copy_entry(fs_request *r, char *from, char *to, const char *path)
{
    if (!examine(r, from, AT_SYMLINK_NOFOLLOW))
        return;
    mode_t mode = r->file.stx_mode;
    if (S_ISSOCK(mode) || S_ISFIFO(mode)) {
        fail(r, EINVAL, S_ISSOCK(mode) ? "socket" : "mkfifo", to);
    } else if (S_ISLNK(mode)) {
        copy_link(r, from, to);
    } else if (S_ISDIR(mode)) {
        if (change(r, "fs.mkdir", (fs_request){.paths = {to}, .numbers = {ACCESSPERMS}}))
            push_entries(r, from, path);
    } else if (change(r, "fs.copyFile",
                      (fs_request){.paths = {from, to}, .numbers = {r->numbers[COPY_MODE]}})) {
        copy_times_and_mode(r, from, to);
    }
}

static void do_job(fs_request *r)
{
    g_autofree char *job = pop_job(r);
    const char *path = job + 1;
    g_autofree char *from = g_build_filename(r->paths[0], path, NULL);
    g_autofree char *to = g_build_filename(r->paths[1], path, NULL);
    if (*job == COPY_ENTRY)
        copy_entry(r, from, to, path);
    else
        copy_times_and_mode(r, from, to);
    if (r->size > 0 && r->status >= 0)
        r->next = do_job;
}

void fs_copy_tree(fs_request *r)
{
    push_job(r, COPY_ENTRY, "");
    if (r->status >= 0)
        do_job(r);
}

/* 0, or a failure's status, the system call to blame and its path. */
js_value fs_tree_copy_result(fs_request *r)
{
    if (!r->numbers[FAILURE])
        return js_int(0);
    js_value syscall = js_string(r->syscall), path = js_string_from_utf8(r->data, strlen(r->data));
    if (!syscall || !path)
        return NULL;
    return js_array((js_value[]){js_int((int32_t)r->numbers[FAILURE]), syscall, path}, 3);
}
