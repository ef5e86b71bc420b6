/* Interest in descriptors, and the pending phase. */
#include "io.h"

void io_init(rondo_io *io, rondo_source *owner, int fd, void (*on_ready)(rondo_io *io, int events))
{
    *io = (rondo_io){.owner = owner, .on_ready = on_ready, .fd = fd};
    list_init(&io->changed);
    list_init(&io->pending);
}

void io_want(rondo_io *io, int events)
{
    io->wanted = (uint16_t)events;
    if (io->wanted == io->registered)
        list_remove(&io->changed);
    else if (!list_is_linked(&io->changed))
        list_append(&io->owner->loop->poller.changed, &io->changed);
}

static int tell_kernel(rondo_io *io)
{
    poll_state *poller = &io->owner->loop->poller;
    int status = system_watch(&poller->system, io);
    if (status)
        return status;
    size_t *count =
        io->owner->flags & SOURCE_HIDDEN ? &poller->hidden_count : &poller->visible_count;
    *count += !io->registered - !io->wanted;
    io->registered = io->wanted;
    return 0;
}

static void unregister(rondo_io *io)
{
    io->wanted = 0;
    list_remove(&io->changed);
    if (io->registered)
        tell_kernel(io);
}

int io_want_now(rondo_io *io, int events)
{
    io->wanted = (uint16_t)events;
    list_remove(&io->changed);
    int status = tell_kernel(io);
    if (status)
        unregister(io);
    return status;
}

void io_forget(rondo_io *io)
{
    unregister(io);
    list_remove(&io->pending);
}

void io_flush(rondo_loop *loop)
{
    for (rondo_link *link; (link = list_shift(&loop->poller.changed));) {
        rondo_io *io = CONTAINER_OF(link, rondo_io, changed);
        int status = tell_kernel(io);
        if (status) {
            unregister(io);
            io->refusal = (int16_t)status;
            io_defer(io);
        }
    }
}

void io_defer(rondo_io *io)
{
    if (list_is_linked(&io->pending))
        return;
    list_append(&io->owner->loop->pending, &io->pending);
    source_notify(io->owner, RONDO_NOTICE_QUEUED, RONDO_PHASE_PENDING);
}

void pending_run(rondo_loop *loop)
{
    rondo_link snapshot;
    list_snapshot(&snapshot, &loop->pending);
    for (rondo_link *link; (link = list_shift(&snapshot));) {
        rondo_io *io = CONTAINER_OF(link, rondo_io, pending);
        int events = io->refusal ? io->refusal : IO_PENDING;
        io->refusal = 0;
        io->on_ready(io, events);
    }
}
