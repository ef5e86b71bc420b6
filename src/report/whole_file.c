#include "whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool whole_file_open(whole_file *file, const char *path)
{
    *file = (whole_file){0};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return (file->stream = fopen(path, "we")) != NULL;

    file->path = exists ? realpath(path, NULL) : g_strdup(path);
    if (!file->path)
        return false;
    g_autofree char *folder = g_path_get_dirname(file->path);
    file->draft_path = g_build_filename(folder, ".rondo-XXXXXX", NULL);
    int fd = g_mkstemp_full(file->draft_path, O_WRONLY | O_CLOEXEC, 0666);
    if (fd < 0)
        g_clear_pointer(&file->draft_path, g_free);
    else if ((exists && fchmod(fd, old.st_mode & 0777) != 0) || !(file->stream = fdopen(fd, "w")))
        close(fd);
    if (!file->stream)
        whole_file_abandon(file);
    return file->stream != NULL;
}

void whole_file_abandon(whole_file *file)
{
    int error = errno;
    if (file->stream)
        (void)fclose(file->stream);
    if (file->draft_path)
        (void)unlink(file->draft_path);
    g_free(file->draft_path);
    g_free(file->path);
    *file = (whole_file){0};
    errno = error;
}

bool whole_file_commit(whole_file *file)
{
    bool is_whole = fflush(file->stream) == 0 && !ferror(file->stream) &&
                    (!file->draft_path || (fsync(fileno(file->stream)) == 0 &&
                                           rename(file->draft_path, file->path) == 0));
    if (is_whole)
        g_clear_pointer(&file->draft_path, g_free);
    whole_file_abandon(file);
    return is_whole;
}

bool whole_file_write(const char *path, const char *bytes, size_t size)
{
    whole_file file;
    if (!whole_file_open(&file, path))
        return false;
    (void)fwrite(bytes, 1, size, file.stream);
    return whole_file_commit(&file);
}
