/* Idle, prepare and check hooks. */
#include "source.h"

#include <errno.h>

static void stop_hook(rondo_handle *handle)
{
    rondo_hook_stop((rondo_hook *)handle);
}

static const handle_kind kinds[] = {
    [RONDO_PHASE_IDLE] = {"idle", stop_hook, NULL},
    [RONDO_PHASE_PREPARE] = {"prepare", stop_hook, NULL},
    [RONDO_PHASE_CHECK] = {"check", stop_hook, NULL},
};

static rondo_link *hooks_of(rondo_loop *loop, rondo_phase phase)
{
    switch (phase) {
    case RONDO_PHASE_IDLE:
        return &loop->idle;
    case RONDO_PHASE_PREPARE:
        return &loop->prepare;
    case RONDO_PHASE_CHECK:
        return &loop->check;
    default:
        return NULL;
    }
}

int rondo_hook_init(rondo_loop *loop, rondo_hook *hook, rondo_phase phase)
{
    if (!hooks_of(loop, phase))
        return -EINVAL;
    hook->phase = phase;
    list_init(&hook->link);
    handle_init(loop, &hook->handle, &kinds[phase]);
    return 0;
}

int rondo_hook_start(rondo_hook *hook, rondo_hook_fn *on_turn)
{
    if (!on_turn || rondo_is_closing(&hook->handle))
        return -EINVAL;
    hook->on_turn = on_turn;
    if (!list_is_linked(&hook->link))
        list_prepend(hooks_of(hook->handle.source.loop, hook->phase), &hook->link);
    handle_set_active(&hook->handle, true);
    return 0;
}

void rondo_hook_stop(rondo_hook *hook)
{
    list_remove(&hook->link);
    handle_set_active(&hook->handle, false);
}

void hooks_run(rondo_link *hooks)
{
    rondo_link snapshot;
    list_snapshot(&snapshot, hooks);
    for (rondo_link *link; (link = list_shift(&snapshot));) {
        rondo_hook *hook = CONTAINER_OF(link, rondo_hook, link);
        rondo_loop *loop = hook->handle.source.loop;
        list_append(hooks, link);
        source_notify(&hook->handle.source, RONDO_NOTICE_QUEUED, hook->phase);
        callback_enter(&hook->handle.source);
        hook->on_turn(hook);
        callback_leave(loop);
    }
}
