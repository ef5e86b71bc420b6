/* The poll phase: wait, let the chooser order what is ready, and run it. */
#include "io.h"

#include <errno.h>
#include <string.h>

/* A full batch may have left events behind. This keeps fetching them from starving the rest. */
enum { MAX_FULL_BATCHES = 48 };

int poller_open(rondo_loop *loop)
{
    list_init(&loop->poller.changed);
    return system_poller_open(&loop->poller.system);
}

static bool is_worth_a_system_call(const rondo_loop *loop)
{
    const poll_state *poller = &loop->poller;
    /* Another clock may stand still. */
    return poller->visible_count > 0 ||
           (poller->hidden_count > 0 && (poller->last_poll_ms != loop->now_ms || loop->clock.wait));
}

static int wait_for_events(poll_state *poller, int timeout_ms)
{
    uint64_t deadline_ns =
        timeout_ms > 0 ? system_clock_ns() + (uint64_t)timeout_ms * NS_PER_MS : 0;
    for (;;) {
        int count = system_wait(&poller->system, timeout_ms);
        if (count != -EINTR)
            return count;
        if (timeout_ms > 0) {
            uint64_t now_ns = system_clock_ns();
            timeout_ms = now_ns < deadline_ns ? (int)((deadline_ns - now_ns) / NS_PER_MS) + 1 : 0;
        }
    }
}

static void add_to_batch(poll_state *poller, rondo_source *source, rondo_io *io, int events)
{
    poller->batch[poller->batch_size++] = (rondo_ready){source, io, events};
}

static void build_batch(rondo_loop *loop, int event_count)
{
    poll_state *poller = &loop->poller;
    bool wakeups_are_missing = atomic_load(&loop->wakeups.pending);
    poller->batch_size = 0;
    poller->was_full = event_count == POLL_BATCH;
    for (int i = 0; i < event_count; i++) {
        system_event event = system_event_at(&poller->system, i);
        if (event.io) {
            add_to_batch(poller, event.io->owner, event.io, event.events);
        } else if (wakeups_are_missing) {
            add_to_batch(poller, &loop->wakeups.source, NULL, 0);
            wakeups_are_missing = false;
        }
    }
    /* A thread that finds the loop awake does not write to the descriptor. */
    if (wakeups_are_missing)
        add_to_batch(poller, &loop->wakeups.source, NULL, 0);
}

int rondo_loop_collect(rondo_loop *loop, int timeout_ms)
{
    wakeup_state *wakeups = &loop->wakeups;
    /* Both sides write their own flag and then read the other's, so one sees the other. */
    bool may_sleep = timeout_ms != 0;
    if (may_sleep)
        atomic_store(&wakeups->sleeping, true);
    if (atomic_load(&wakeups->pending))
        timeout_ms = 0;

    int count = 0;
    if (timeout_ms != 0 || is_worth_a_system_call(loop)) {
        count = wait_for_events(&loop->poller, timeout_ms);
        loop->poller.last_poll_ms = loop->now_ms;
    }
    if (may_sleep)
        atomic_store_explicit(&wakeups->sleeping, false, memory_order_relaxed);
    build_batch(loop, count < 0 ? 0 : count);
    return count < 0 ? count : (int)loop->poller.batch_size;
}

static bool is_hidden(const rondo_ready *ready)
{
    return ready->source->flags & SOURCE_HIDDEN;
}

static bool is_sent(rondo_link *link, bool hidden)
{
    rondo_wakeup *wakeup = CONTAINER_OF(link, rondo_wakeup, link);
    return __atomic_load_n(&wakeup->sent, __ATOMIC_SEQ_CST) &&
           hidden == !!(wakeup->handle.source.flags & SOURCE_HIDDEN);
}

bool rondo_loop_has_hidden_event(rondo_loop *loop)
{
    bool found = false;
    for (const rondo_ready *ready = loop->poller.batch;
         ready < loop->poller.batch + loop->poller.batch_size; ready++) {
        found |= is_hidden(ready) && rondo_source_keeps_alive(ready->source);
        if (!ready->token)
            LIST_FOR_EACH (link, &loop->wakeups.handles)
                found |= is_sent(link, true);
    }
    return found;
}

static void walk_woken(rondo_loop *loop, void (*visit)(rondo_source *source, void *data),
                       void *data)
{
    LIST_FOR_EACH (link, &loop->pool.done)
        visit(&CONTAINER_OF(link, rondo_work, link)->source, data);
    for (rondo_link *link = atomic_load(&loop->pool.finished); link; link = link->next)
        visit(&CONTAINER_OF(link, rondo_work, link)->source, data);
    LIST_FOR_EACH (link, &loop->wakeups.handles)
        if (is_sent(link, false))
            visit(&CONTAINER_OF(link, rondo_wakeup, link)->handle.source, data);
}

void rondo_loop_walk_ready(rondo_loop *loop, void (*visit)(rondo_source *source, void *data),
                           void *data)
{
    for (const rondo_ready *ready = loop->poller.batch;
         ready < loop->poller.batch + loop->poller.batch_size; ready++) {
        if (!ready->token)
            walk_woken(loop, visit, data);
        else if (!is_hidden(ready))
            visit(ready->source, data);
    }
}

/* Moves plumbing to the front of the batch, keeping the rest in order. Returns how much there is.
 */
static size_t set_hidden_aside(poll_state *poller)
{
    size_t hidden_count = 0;
    for (size_t i = 0; i < poller->batch_size; i++) {
        rondo_ready ready = poller->batch[i];
        if (!is_hidden(&ready))
            continue;
        memmove(&poller->batch[hidden_count + 1], &poller->batch[hidden_count],
                (i - hidden_count) * sizeof ready);
        poller->batch[hidden_count++] = ready;
    }
    return hidden_count;
}

static int consult_chooser(rondo_loop *loop)
{
    const rondo_chooser *chooser = &loop->chooser;
    poll_state *poller = &loop->poller;
    size_t first = set_hidden_aside(poller);
    while (chooser->must_wait &&
           chooser->must_wait(chooser->data, poller->batch + first, poller->batch_size - first)) {
        /* What is ready already would end a wait on the descriptors at once. */
        system_sleep(NS_PER_MS / 10);
        int status = rondo_loop_collect(loop, 0);
        if (status < 0)
            return status;
        first = set_hidden_aside(poller);
    }
    size_t offered = poller->batch_size - first;
    if (chooser->order && offered > 0) {
        size_t chosen = chooser->order(chooser->data, poller->batch + first, offered);
        if (chosen < offered)
            poller->batch_size = first + chosen;
    }
    return 0;
}

static void run_io(const rondo_ready *ready)
{
    rondo_io *io = ready->token;
    int events = ready->events;
    if (events & (IO_ERROR | IO_HANG_UP))
        events |= RONDO_READABLE | RONDO_WRITABLE;
    /* An earlier callback of this batch may have stopped or closed it. */
    if (events & io->wanted)
        io->on_ready(io, events & (io->wanted | IO_HANG_UP));
}

static int run_batch(rondo_loop *loop)
{
    poll_state *poller = &loop->poller;
    int status = 0;
    size_t last_count = 0;
    for (size_t i = 0; loop->observer.notice && i < poller->batch_size; i++)
        if (poller->batch[i].token)
            source_notify(poller->batch[i].source, RONDO_NOTICE_QUEUED, RONDO_PHASE_POLL);

    for (size_t i = 0; i < poller->batch_size; i++) {
        const rondo_io *io = poller->batch[i].token;
        if (!io)
            status = wakeups_run(loop);
        else if (io->runs_last)
            poller->batch[last_count++] = poller->batch[i];
        else
            run_io(&poller->batch[i]);
    }
    for (size_t i = 0; i < last_count; i++)
        run_io(&poller->batch[i]);
    if (last_count > 0)
        poller->was_full = false;
    return status;
}

static int wait_by_clock(rondo_loop *loop, int timeout_ms)
{
    const rondo_clock *clock = &loop->clock;
    loop->poller.batch_size = 0;
    loop->poller.was_full = false;
    uint64_t began_ns = timeout_ms != 0 ? rondo_loop_clock_ns(loop) : 0;
    notify(loop, RONDO_NOTICE_SLEEP, NULL, timeout_ms);
    int status = clock->wait ? clock->wait(clock->data, loop, timeout_ms)
                             : rondo_loop_collect(loop, timeout_ms);
    if (timeout_ms != 0 || loop->poller.batch_size > 0) {
        uint64_t now_ns = rondo_loop_clock_ns(loop);
        loop->idle_ns += timeout_ms != 0 ? now_ns - began_ns : 0;
        loop->now_ms = now_ns / NS_PER_MS;
    }
    notify(loop, RONDO_NOTICE_WAKE, NULL, (int64_t)loop->poller.batch_size);
    return status < 0 ? status : 0;
}

int poller_run(rondo_loop *loop, int timeout_ms)
{
    int status = loop->chooser.next_step ? rondo_work_step_as_chosen(loop) : 0;
    for (int round = 0; round < MAX_FULL_BATCHES && status == 0; round++) {
        if (!list_is_empty(&loop->poller.changed))
            io_flush(loop);
        status = wait_by_clock(loop, round == 0 && list_is_empty(&loop->pending) ? timeout_ms : 0);
        if (status == 0 && (loop->chooser.order || loop->chooser.must_wait))
            status = consult_chooser(loop);
        if (status == 0)
            status = run_batch(loop);
        if (!loop->poller.was_full)
            break;
    }
    return status;
}
