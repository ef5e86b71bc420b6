/* Wake-ups from other threads. They and the pool share one way to end a wait. */
#include "source.h"

#include <errno.h>
#include <sched.h>

void wakeups_init(rondo_loop *loop)
{
    wakeup_state *wakeups = &loop->wakeups;
    wakeups->source = (rondo_source){.name = "wake-ups", .loop = loop};
    list_init(&wakeups->handles);
}

void wakeups_signal(rondo_loop *loop)
{
    wakeup_state *wakeups = &loop->wakeups;
    if (atomic_exchange(&wakeups->pending, true) || !atomic_load(&wakeups->sleeping))
        return;
    int saved_errno = errno;
    system_wake(&loop->poller.system);
    errno = saved_errno;
}

static void stop_wakeup(rondo_handle *handle)
{
    rondo_wakeup *wakeup = (rondo_wakeup *)handle;
    /* The send that caused this close may not have returned yet. */
    while (__atomic_load_n(&wakeup->senders, __ATOMIC_ACQUIRE) > 0)
        sched_yield();
    list_remove(&wakeup->link);
    list_remove(&wakeup->ready);
}

void rondo_wakeup_init(rondo_loop *loop, rondo_wakeup *wakeup, rondo_wakeup_fn *on_wake)
{
    static const handle_kind kind = {"wake-up", stop_wakeup, NULL};
    wakeup->on_wake = on_wake;
    wakeup->sent = wakeup->senders = 0;
    list_init(&wakeup->ready);
    list_append(&loop->wakeups.handles, &wakeup->link);
    handle_init(loop, &wakeup->handle, &kind);
    handle_set_active(&wakeup->handle, true);
}

void rondo_wakeup_send(rondo_wakeup *wakeup)
{
    __atomic_add_fetch(&wakeup->senders, 1, __ATOMIC_ACQUIRE);
    if (!__atomic_exchange_n(&wakeup->sent, 1, __ATOMIC_SEQ_CST))
        wakeups_signal(wakeup->handle.source.loop);
    __atomic_sub_fetch(&wakeup->senders, 1, __ATOMIC_RELEASE);
}

static int run_sent(rondo_loop *loop)
{
    rondo_link ready, held;
    list_init(&ready);
    list_init(&held);
    LIST_FOR_EACH (link, &loop->wakeups.handles) {
        rondo_wakeup *wakeup = CONTAINER_OF(link, rondo_wakeup, link);
        if (__atomic_load_n(&wakeup->sent, __ATOMIC_SEQ_CST))
            list_append(&ready, &wakeup->ready);
    }
    int status = chooser_order_list(loop, &ready, offsetof(rondo_wakeup, ready), &held);
    /* A held one is still marked as sent, so the next scan finds it again. */
    while (list_shift(&held))
        continue;

    LIST_FOR_EACH (link, &ready)
        source_notify(&CONTAINER_OF(link, rondo_wakeup, ready)->handle.source, RONDO_NOTICE_QUEUED,
                      RONDO_PHASE_POLL);
    for (rondo_link *link; (link = list_shift(&ready));) {
        rondo_wakeup *wakeup = CONTAINER_OF(link, rondo_wakeup, ready);
        __atomic_exchange_n(&wakeup->sent, 0, __ATOMIC_SEQ_CST);
        callback_enter(&wakeup->handle.source);
        if (wakeup->on_wake)
            wakeup->on_wake(wakeup);
        callback_leave(loop);
    }
    return status;
}

int wakeups_run(rondo_loop *loop)
{
    atomic_store(&loop->wakeups.pending, false);
    int work_status = pool_deliver(loop);
    int status = run_sent(loop);
    return work_status ? work_status : status;
}
