/* Watchers tell when a descriptor is ready, for as long as it is. It stays the caller's. */
#ifndef RONDO_WATCHER_H
#define RONDO_WATCHER_H

#include <rondo/loop.h>

RONDO_API_BEGIN

enum { RONDO_READABLE = 1, RONDO_WRITABLE = 4 };

typedef struct rondo_watcher rondo_watcher;
/*
 * An error or hang-up on the descriptor shows as readiness, so that the next read or write tells
 * it. `events` is a negative errno if the kernel refused to watch; the watcher has then stopped.
 */
typedef void rondo_watcher_fn(rondo_watcher *watcher, int events);

struct rondo_watcher {
    rondo_handle handle;
    /* private */
    rondo_watcher_fn *on_ready;
    rondo_io io;
};

/* -EPERM for a regular file. Close the watcher before the descriptor. */
int rondo_watcher_init(rondo_loop *loop, rondo_watcher *watcher, int fd);
/* Starts it, or replaces the events that it waits for. */
int rondo_watcher_start(rondo_watcher *watcher, rondo_watcher_fn *on_ready, int events);
void rondo_watcher_stop(rondo_watcher *watcher);

RONDO_API_END

#endif
