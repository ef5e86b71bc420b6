#include "whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, COPY_SIZE = 1 << 30 };

static FILE *stream_of(int fd)
{
    FILE *stream = fd < 0 ? NULL : fdopen(fd, "w");
    if (fd >= 0 && !stream)
        close(fd);
    return stream;
}

/* ---- Streams ---- */

/* Which of standard output and standard error goes to this file, or -1. */
static int standard_descriptor(const struct stat *file)
{
    struct stat open_file;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fstat(fd, &open_file) == 0 && open_file.st_dev == file->st_dev &&
            open_file.st_ino == file->st_ino)
            return fd;
    }
    return -1;
}

bool output_is_stream(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 &&
           (S_ISCHR(file.st_mode) || S_ISFIFO(file.st_mode) || standard_descriptor(&file) >= 0);
}

/* A redirected /dev/stdout is written through its descriptor, after what the file already has. */
static FILE *open_stream(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return NULL;
    if (S_ISCHR(file.st_mode) || S_ISFIFO(file.st_mode))
        return stream_of(open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY));
    return stream_of(fcntl(standard_descriptor(&file), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

FILE *output_open_in_place(const char *path, output_kind kind)
{
    if (output_is_stream(path))
        return open_stream(path);
    return output_may_replace(path, kind) ? fopen(path, "we") : NULL;
}

/* ---- Drafts ---- */

/* Unlike realpath, this also follows a link to a file that is yet to be made. */
static char *follow_links(const char *path)
{
    char *end = g_strdup(path);
    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *target = g_file_read_link(end, NULL), *folder = g_path_get_dirname(end);
        if (!target)
            break;
        g_free(end);
        end = g_build_filename(g_path_is_absolute(target) ? "/" : folder, target, NULL);
    }
    return end;
}

/* Some file systems, such as NFS, have no nameless files. The draft then waits in memory. */
static int open_draft(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    int fd = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (fd >= 0 || (errno != EOPNOTSUPP && errno != EISDIR) || access(folder, W_OK) != 0)
        return fd;
    return memfd_create("rondo-draft", MFD_CLOEXEC);
}

bool whole_file_open(whole_file *file, const char *path, output_kind kind)
{
    *file = (whole_file){.kind = kind};
    if (output_is_stream(path))
        return (file->stream = open_stream(path)) != NULL;
    if (!output_may_replace(path, kind))
        return false;
    file->path = follow_links(path);
    file->stream = stream_of(open_draft(file->path));
    if (!file->stream)
        whole_file_abandon(file);
    return file->stream != NULL;
}

void whole_file_abandon(whole_file *file)
{
    int error = errno;
    if (file->stream)
        (void)fclose(file->stream);
    g_free(file->path);
    *file = (whole_file){0};
    errno = error;
}

static bool link_draft(int draft, const char *name)
{
    g_autofree char *source = g_strdup_printf("/proc/self/fd/%d", draft);
    return linkat(AT_FDCWD, source, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

static bool copy_draft(int draft, const char *name)
{
    int fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return false;
    off_t offset = 0;
    ssize_t count = 1;
    while (count > 0)
        count = sendfile(fd, draft, &offset, COPY_SIZE);
    bool is_copied = count == 0 && fsync(fd) == 0;
    return close(fd) == 0 && is_copied;
}

/* Only rename replaces a file in one step, so the draft has a name for that moment. */
static bool replace_with_draft(const whole_file *file, int draft)
{
    g_autofree char *folder = g_path_get_dirname(file->path), *id = g_uuid_string_random();
    g_autofree char *name = g_strdup_printf("%s/.rondo-%s", folder, id);
    struct stat old;
    if ((link_draft(draft, name) || copy_draft(draft, name)) &&
        (stat(file->path, &old) != 0 || chmod(name, old.st_mode & 0777) == 0) &&
        output_may_replace(file->path, file->kind) && rename(name, file->path) == 0)
        return true;
    int error = errno;
    (void)unlink(name);
    errno = error;
    return false;
}

static bool place_draft(const whole_file *file)
{
    int draft = fileno(file->stream);
    if (fsync(draft) != 0)
        return false;
    if (link_draft(draft, file->path))
        return true;
    sigset_t all, before;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, &before);
    bool is_placed = replace_with_draft(file, draft);
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_placed;
}

bool whole_file_commit(whole_file *file)
{
    bool is_whole =
        fflush(file->stream) == 0 && !ferror(file->stream) && (!file->path || place_draft(file));
    whole_file_abandon(file);
    return is_whole;
}

bool whole_file_write(const char *path, output_kind kind, const char *bytes, size_t size)
{
    whole_file file;
    if (!whole_file_open(&file, path, kind))
        return false;
    (void)fwrite(bytes, 1, size, file.stream);
    return whole_file_commit(&file);
}
