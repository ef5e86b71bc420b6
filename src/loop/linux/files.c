/* File watching by inotify. */
#include "../system.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    CHANGES = IN_ATTRIB | IN_MODIFY,
    RENAMES = IN_CREATE | IN_DELETE | IN_DELETE_SELF | IN_MOVE | IN_MOVE_SELF,
    READ_SIZE = 4096,
    MAX_READS = 32,
};

int system_files_open(system_files *files)
{
    files->io.fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    return files->io.fd < 0 ? -errno : 0;
}

void system_files_close(system_files *files)
{
    close(files->io.fd);
}

int system_files_add(system_files *files, const char *path)
{
    int id = inotify_add_watch(files->io.fd, path, CHANGES | RENAMES);
    return id < 0 ? -errno : id;
}

void system_files_remove(system_files *files, int id)
{
    /* This fails only if the file is gone, which has ended the watch. */
    (void)inotify_rm_watch(files->io.fd, id);
}

static int events_of(const struct inotify_event *event)
{
    return (event->mask & (RENAMES | IN_IGNORED | IN_UNMOUNT) ? RONDO_FILE_RENAMED : 0) |
           (event->mask & CHANGES ? RONDO_FILE_CHANGED : 0) |
           (event->mask & IN_ISDIR ? RONDO_FILE_FOLDER : 0) |
           (event->mask & IN_Q_OVERFLOW ? RONDO_FILE_OVERFLOW : 0) |
           (event->len == 0 ? RONDO_FILE_SELF : 0);
}

int system_files_read(system_files *files, system_change_fn *on_change)
{
    _Alignas(struct inotify_event) char buffer[READ_SIZE];
    for (int reads = 0; reads < MAX_READS; reads++) {
        ssize_t size = read(files->io.fd, buffer, sizeof buffer);
        if (size < 0)
            return errno == EAGAIN || errno == EINTR ? 0 : -errno;
        for (ssize_t at = 0; at < size;) {
            const struct inotify_event *event = (const struct inotify_event *)(buffer + at);
            on_change(files, event->wd, event->len ? event->name : NULL, events_of(event));
            at += (ssize_t)(sizeof *event + event->len);
        }
    }
    return 0;
}
