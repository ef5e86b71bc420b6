/* Watchers of a descriptor that the caller owns. */
#include "io.h"

#include <errno.h>

static void on_io(rondo_io *io, int events)
{
    rondo_watcher *watcher = CONTAINER_OF(io, rondo_watcher, io);
    rondo_loop *loop = io->owner->loop;
    if (events < 0)
        rondo_watcher_stop(watcher);
    callback_enter(io->owner);
    watcher->on_ready(watcher, events < 0 ? events : events & ~IO_HANG_UP);
    callback_leave(loop);
}

static void stop_watcher(rondo_handle *handle)
{
    io_forget(&((rondo_watcher *)handle)->io);
}

int rondo_watcher_init(rondo_loop *loop, rondo_watcher *watcher, int fd)
{
    static const handle_kind kind = {"watcher", stop_watcher, NULL};

    /* Asking now gives the caller the refusal here, and not a turn later. */
    int status = system_can_watch(&loop->poller.system, fd);
    if (status)
        return status;
    io_init(&watcher->io, &watcher->handle.source, fd, on_io);
    handle_init(loop, &watcher->handle, &kind);
    return 0;
}

int rondo_watcher_start(rondo_watcher *watcher, rondo_watcher_fn *on_ready, int events)
{
    if (!on_ready || !events || events & ~(RONDO_READABLE | RONDO_WRITABLE) ||
        rondo_is_closing(&watcher->handle))
        return -EINVAL;
    watcher->on_ready = on_ready;
    io_want(&watcher->io, events);
    handle_set_active(&watcher->handle, true);
    return 0;
}

void rondo_watcher_stop(rondo_watcher *watcher)
{
    io_want(&watcher->io, 0);
    handle_set_active(&watcher->handle, false);
}
