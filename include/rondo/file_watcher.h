/*
 * Changes to a file, or to a folder and its own entries. Any number may watch one file, and they
 * are called oldest first. A watcher hears nothing of a new file put in its file's place.
 *
 * On Linux a loop uses one inotify descriptor for all, and a watcher follows a file that moves. The
 * POSIX back end compares what stat says: it reports the net change between two looks, and a move
 * is the last that it hears of a file.
 */
#ifndef RONDO_FILE_WATCHER_H
#define RONDO_FILE_WATCHER_H

#include <rondo/loop.h>

RONDO_API_BEGIN

enum {
    RONDO_FILE_RENAMED = 1 << 0,  /* made, removed or moved */
    RONDO_FILE_CHANGED = 1 << 1,  /* in contents or attributes */
    RONDO_FILE_FOLDER = 1 << 2,   /* the kernel marked the event as a folder's */
    RONDO_FILE_SELF = 1 << 3,     /* of what is watched, not of an entry in it */
    RONDO_FILE_OVERFLOW = 1 << 4, /* the kernel dropped events, so anything may have changed */
};

typedef struct rondo_file_watcher rondo_file_watcher;
/*
 * `name` is the entry's, or with RONDO_FILE_SELF the last part of the watched path. It is valid
 * until the callback returns or stops the watcher. If `events` is a negative errno, the watcher has
 * stopped and `name` is NULL.
 */
typedef void rondo_file_watcher_fn(rondo_file_watcher *watcher, const char *name, int events);

struct rondo_file_watcher {
    rondo_handle handle;
    /* private */
    rondo_file_watcher_fn *on_change;
    rondo_link link, due;
    char *name;
    int id;
};

void rondo_file_watcher_init(rondo_loop *loop, rondo_file_watcher *watcher);
/* -EINVAL if it is active. -ENOSPC and -EMFILE mean the user's limits on inotify. */
int rondo_file_watcher_start(rondo_file_watcher *watcher, rondo_file_watcher_fn *on_change,
                             const char *path);
void rondo_file_watcher_stop(rondo_file_watcher *watcher);

RONDO_API_END

#endif
