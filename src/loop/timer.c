/*
 * Timers. Those with one deadline form a first-in first-out run, and only the first of each run is
 * in the heap, so most starts, stops and firings take constant time. The heap has four children a
 * node: half the depth of a binary one, and fewer misses.
 */
#include "source.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

enum { ARITY = 4, FIRST_CAPACITY = 16 };
#define NOT_IN_HEAP SIZE_MAX

static bool is_before(const timer_entry *a, const timer_entry *b)
{
    return a->deadline_ms != b->deadline_ms ? a->deadline_ms < b->deadline_ms
                                            : a->serial < b->serial;
}

static void put(timer_heap *heap, size_t index, timer_entry entry)
{
    heap->entries[index] = entry;
    entry.timer->heap_index = index;
}

static size_t earliest_child(const timer_heap *heap, size_t first)
{
    size_t end = first + ARITY < heap->count ? first + ARITY : heap->count;
    size_t earliest = first;
    for (size_t child = first + 1; child < end; child++)
        if (is_before(&heap->entries[child], &heap->entries[earliest]))
            earliest = child;
    return earliest;
}

/* Fills the hole at `index` with `entry`, moving the hole up or down to where that belongs. */
static void settle(timer_heap *heap, size_t index, timer_entry entry)
{
    while (index > 0 && is_before(&entry, &heap->entries[(index - 1) / ARITY])) {
        put(heap, index, heap->entries[(index - 1) / ARITY]);
        index = (index - 1) / ARITY;
    }
    while (index * ARITY + 1 < heap->count) {
        size_t child = earliest_child(heap, index * ARITY + 1);
        if (!is_before(&heap->entries[child], &entry))
            break;
        put(heap, index, heap->entries[child]);
        index = child;
    }
    put(heap, index, entry);
}

/* There is room for each active timer to be a run of its own, so a restart cannot fail. */
static int make_room(timer_heap *heap)
{
    if (heap->active_count < heap->capacity)
        return 0;
    size_t capacity = heap->capacity ? heap->capacity * 2 : FIRST_CAPACITY;
    timer_entry *entries = reallocarray(heap->entries, capacity, sizeof *entries);
    if (!entries)
        return -ENOMEM;
    heap->entries = entries;
    heap->capacity = capacity;
    return 0;
}

static timer_entry *open_run_of(timer_heap *heap, uint64_t deadline_ms)
{
    return &heap->open_runs[deadline_ms % OPEN_RUNS];
}

static void schedule(rondo_timer *timer, uint64_t delay_ms)
{
    rondo_loop *loop = timer->handle.source.loop;
    timer_heap *heap = &loop->timers;
    uint64_t deadline_ms =
        delay_ms > UINT64_MAX - loop->now_ms ? UINT64_MAX : loop->now_ms + delay_ms;
    timer_entry *open = open_run_of(heap, deadline_ms);
    if (open->timer && open->deadline_ms == deadline_ms) {
        list_append(&open->timer->run, &timer->run);
        timer->heap_index = NOT_IN_HEAP;
        return;
    }
    list_init(&timer->run);
    *open = (timer_entry){deadline_ms, heap->next_serial++, timer};
    settle(heap, heap->count++, *open);
}

static void unschedule(timer_heap *heap, rondo_timer *timer)
{
    rondo_timer *next =
        list_is_empty(&timer->run) ? NULL : CONTAINER_OF(timer->run.next, rondo_timer, run);
    list_remove(&timer->run);
    size_t index = timer->heap_index;
    if (index == NOT_IN_HEAP)
        return;
    timer_entry *entry = &heap->entries[index], *open = open_run_of(heap, entry->deadline_ms);
    if (open->timer == timer)
        open->timer = next;
    if (next) {
        entry->timer = next;
        next->heap_index = index;
        __builtin_prefetch(next->run.next);
    } else if (index != --heap->count) {
        settle(heap, index, heap->entries[heap->count]);
    }
}

static void stop_timer(rondo_handle *handle)
{
    rondo_timer_stop((rondo_timer *)handle);
}

void rondo_timer_init(rondo_loop *loop, rondo_timer *timer)
{
    static const handle_kind kind = {"timer", stop_timer, NULL};
    handle_init(loop, &timer->handle, &kind);
}

int rondo_timer_start(rondo_timer *timer, rondo_timer_fn *on_fire, uint64_t delay_ms,
                      uint64_t repeat_ms)
{
    timer_heap *heap = &timer->handle.source.loop->timers;
    if (!on_fire || rondo_is_closing(&timer->handle))
        return -EINVAL;
    if (rondo_is_active(&timer->handle)) {
        unschedule(heap, timer);
    } else {
        int status = make_room(heap);
        if (status)
            return status;
        heap->active_count++;
    }
    timer->on_fire = on_fire;
    timer->repeat_ms = repeat_ms;
    schedule(timer, delay_ms);
    handle_set_active(&timer->handle, true);
    return 0;
}

void rondo_timer_stop(rondo_timer *timer)
{
    timer_heap *heap = &timer->handle.source.loop->timers;
    if (!rondo_is_active(&timer->handle))
        return;
    unschedule(heap, timer);
    heap->active_count--;
    handle_set_active(&timer->handle, false);
}

int timers_next_ms(const rondo_loop *loop)
{
    if (loop->timers.count == 0)
        return -1;
    uint64_t deadline_ms = loop->timers.entries[0].deadline_ms;
    if (deadline_ms <= loop->now_ms)
        return 0;
    return deadline_ms - loop->now_ms > INT_MAX ? INT_MAX : (int)(deadline_ms - loop->now_ms);
}

/* What is due is fixed as the pass begins, so a timer set by a timer cannot starve poll. */
void timers_run(rondo_loop *loop)
{
    timer_heap *heap = &loop->timers;
    timer_entry first_not_due = {loop->now_ms, heap->next_serial, NULL};
    open_run_of(heap, loop->now_ms)->timer = NULL;
    while (heap->count > 0 && is_before(&heap->entries[0], &first_not_due)) {
        rondo_timer *timer = heap->entries[0].timer;
        source_notify(&timer->handle.source, RONDO_NOTICE_QUEUED, RONDO_PHASE_TIMERS);
        if (timer->repeat_ms > 0) {
            unschedule(heap, timer);
            schedule(timer, timer->repeat_ms);
        } else {
            rondo_timer_stop(timer);
        }
        callback_enter(&timer->handle.source);
        timer->on_fire(timer);
        callback_leave(loop);
        if (loop->timers_first)
            first_not_due = (timer_entry){loop->now_ms, heap->next_serial, NULL};
    }
}
