/* The life of handles and requests: causes, references and closing. */
#include "source.h"

static void source_begin(rondo_loop *loop, rondo_source *source, const char *name, uint32_t flags)
{
    source->name = name;
    source->loop = loop;
    source->cause = loop->next_cause;
    source->runs = 0;
    source->flags = flags;
    loop->next_cause.rank++;
    if (!(flags & SOURCE_FOREIGN))
        list_append(&loop->live, &source->live);
    source_notify(source, RONDO_NOTICE_MADE, 0);
}

static void source_enter_last(rondo_source *source)
{
    list_remove(&source->live);
    source->loop->keeping_alive--;
    callback_enter(source);
    source_notify(source, RONDO_NOTICE_ENDED, 0);
}

/* A hash of the whole chain of causes, so it does not depend on what else has run. */
static uint64_t callback_id(rondo_cause cause, uint32_t run)
{
    uint64_t id = (cause.callback + ((uint64_t)cause.rank << 32 | run) + 1) * 0x9e3779b97f4a7c15;
    return (id ^ id >> 32) * 0xd6e8feb86659fd93;
}

void callback_enter(rondo_source *source)
{
    rondo_loop *loop = source->loop;
    if (source->flags & SOURCE_HIDDEN)
        return;
    if (loop->chooser.stall_ns)
        rondo_loop_sleep(loop, loop->chooser.stall_ns(loop->chooser.data, source));
    loop->next_cause = (rondo_cause){callback_id(source->cause, source->runs++), 0};
    loop->in_visible_callback = true;
    notify(loop, RONDO_NOTICE_ENTER, source, (int64_t)loop->next_cause.callback);
}

void request_begin(rondo_loop *loop, rondo_source *request, const char *name)
{
    loop->keeping_alive++;
    source_begin(loop, request, name, SOURCE_ACTIVE | SOURCE_REFERENCED);
}

void request_enter_last(rondo_source *request)
{
    request->flags &= ~SOURCE_ACTIVE;
    source_enter_last(request);
}

void handle_init(rondo_loop *loop, rondo_handle *handle, const handle_kind *kind)
{
    handle->kind = kind;
    handle->on_close = NULL;
    handle->next_closing = NULL;
    source_begin(loop, &handle->source, kind->name, SOURCE_HANDLE | SOURCE_REFERENCED);
}

bool rondo_source_is_handle(const rondo_source *source)
{
    return source->flags & SOURCE_HANDLE;
}

bool rondo_source_keeps_alive(const rondo_source *source)
{
    uint32_t both = SOURCE_ACTIVE | SOURCE_REFERENCED;
    return source->flags & SOURCE_CLOSING || (source->flags & both) == both;
}

static void set_flag(rondo_source *source, uint32_t flag, bool on)
{
    if (on == !!(source->flags & flag))
        return;
    source->loop->keeping_alive -= rondo_source_keeps_alive(source);
    source->flags ^= flag;
    source->loop->keeping_alive += rondo_source_keeps_alive(source);
    source_notify(source, RONDO_NOTICE_CHANGED, 0);
}

void handle_set_active(rondo_handle *handle, bool active)
{
    set_flag(&handle->source, SOURCE_ACTIVE, active);
}

void rondo_ref(rondo_handle *handle)
{
    set_flag(&handle->source, SOURCE_REFERENCED, true);
}

void rondo_unref(rondo_handle *handle)
{
    set_flag(&handle->source, SOURCE_REFERENCED, false);
}

bool rondo_has_ref(const rondo_handle *handle)
{
    return handle->source.flags & SOURCE_REFERENCED;
}

bool rondo_is_active(const rondo_handle *handle)
{
    return handle->source.flags & SOURCE_ACTIVE;
}

bool rondo_is_closing(const rondo_handle *handle)
{
    return handle->source.flags & SOURCE_CLOSING;
}

void rondo_hide(rondo_handle *handle)
{
    rondo_source *source = &handle->source;
    rondo_cause *next = &source->loop->next_cause;
    source_notify(source, RONDO_NOTICE_ENDED, 0);
    source->flags |= SOURCE_HIDDEN;
    if (next->callback == source->cause.callback && next->rank == source->cause.rank + 1)
        next->rank--;
}

void rondo_source_begin(rondo_loop *loop, rondo_source *source, const char *name)
{
    source_begin(loop, source, name, SOURCE_FOREIGN | SOURCE_ACTIVE | SOURCE_REFERENCED);
}

bool rondo_source_is_own(const rondo_source *source)
{
    return source->flags & SOURCE_FOREIGN;
}

void rondo_source_set_keeps_alive(rondo_source *source, bool keeps_alive)
{
    if (keeps_alive == rondo_source_keeps_alive(source))
        return;
    source->flags ^= SOURCE_REFERENCED;
    source_notify(source, RONDO_NOTICE_CHANGED, 0);
}

void rondo_source_queue(rondo_source *source, int phase)
{
    source_notify(source, RONDO_NOTICE_QUEUED, phase);
}

void rondo_source_enter(rondo_source *source)
{
    callback_enter(source);
}

void rondo_loop_leave(rondo_loop *loop)
{
    callback_leave(loop);
}

void rondo_source_end(rondo_source *source)
{
    source_notify(source, RONDO_NOTICE_ENDED, 0);
}

void rondo_loop_walk(rondo_loop *loop, void (*visit)(rondo_source *source, void *data), void *data)
{
    LIST_FOR_EACH (link, &loop->live) {
        rondo_source *source = CONTAINER_OF(link, rondo_source, live);
        if (!(source->flags & SOURCE_HIDDEN))
            visit(source, data);
    }
}

static void queue_closing(rondo_handle *handle)
{
    handle->next_closing = handle->source.loop->closing;
    handle->source.loop->closing = handle;
}

void rondo_close(rondo_handle *handle, rondo_close_fn *on_close)
{
    if (rondo_is_closing(handle))
        return;
    set_flag(&handle->source, SOURCE_CLOSING, true);
    handle->on_close = on_close;
    handle->kind->stop(handle);
    handle_set_active(handle, false);
    queue_closing(handle);
    source_notify(&handle->source, RONDO_NOTICE_QUEUED, RONDO_PHASE_CLOSE);
}

/* Last closed first, as in libuv. */
void closing_run(rondo_loop *loop)
{
    rondo_handle *next = loop->closing;
    loop->closing = NULL;
    while (next) {
        rondo_handle *handle = next;
        next = handle->next_closing;
        if (handle->kind->finish && !handle->kind->finish(handle)) {
            queue_closing(handle);
            continue;
        }
        source_enter_last(&handle->source);
        if (handle->on_close)
            handle->on_close(handle);
        callback_leave(loop);
    }
}
