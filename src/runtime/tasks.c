#include "tasks.h"

#include "record/spares.h"
#include "record/watch.h"
#include "scope.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

static _Thread_local struct {
    task *slots;
    task_slot count, capacity, first_free;
    task_slot (*next)(void);
} tasks = {.first_free = NO_TASK};

static _Thread_local spares spare_sources = {.size = sizeof(rondo_source)};

static bool grow(void)
{
    if (tasks.capacity > INT32_MAX / 2)
        return false;
    task_slot capacity = tasks.capacity ? tasks.capacity * 2 : FIRST_CAPACITY;
    task *slots = reallocarray(tasks.slots, capacity, sizeof *slots);
    if (!slots)
        return false;
    tasks.slots = slots;
    tasks.capacity = capacity;
    return true;
}

static task_slot take_slot(void)
{
    task_slot slot = tasks.first_free;
    if (slot != NO_TASK) {
        tasks.first_free = tasks.slots[slot].next;
        return slot;
    }
    if (tasks.count == tasks.capacity && !grow())
        return NO_TASK;
    tasks.slots[tasks.count] = (task){0};
    return tasks.count++;
}

task_slot task_new(const char *kind)
{
    task_slot slot = take_slot();
    if (slot != NO_TASK && watch_is_on()) {
        tasks.slots[slot].source = spares_take(&spare_sources);
        rondo_source_begin(runtime_loop(), tasks.slots[slot].source, kind);
    }
    return slot;
}

void task_enter(task_slot slot)
{
    rondo_source *source = tasks.slots[slot].source;
    if (source) {
        /* Among many timers, the next one's source is far out of the cache. */
        if (tasks.slots[slot].next != NO_TASK)
            __builtin_prefetch(tasks.slots[tasks.slots[slot].next].source);
        rondo_loop_leave(source->loop);
        rondo_source_enter(source);
        /* It ends at once, so nobody is told of the changes on the way. */
        rondo_source_end(source);
        spares_give(&spare_sources, g_steal_pointer(&tasks.slots[slot].source));
    }
}

void task_report_referenced(task_slot slot)
{
    if (tasks.slots[slot].source)
        rondo_source_set_keeps_alive(tasks.slots[slot].source, tasks.slots[slot].referenced);
}

void task_report_deadline(task_slot slot, uint32_t delay_ms, bool repeats)
{
    const task *timer = &tasks.slots[slot];
    if (timer->source)
        watch_set_timer(timer->source,
                        (timer_facts){timer->start_ms + delay_ms, delay_ms, repeats});
}

void task_report_ready(task_slot slot, int queue)
{
    if (tasks.slots[slot].source)
        rondo_source_queue(tasks.slots[slot].source, queue);
}

void task_free(task_slot slot)
{
    if (tasks.slots[slot].source) {
        rondo_source_end(tasks.slots[slot].source);
        spares_give(&spare_sources, tasks.slots[slot].source);
    }
    tasks.slots[slot] = (task){.next = tasks.first_free};
    tasks.first_free = slot;
}

task *task_at(task_slot slot)
{
    return slot >= 0 && slot < tasks.count && tasks.slots[slot].queue ? &tasks.slots[slot] : NULL;
}

void task_enqueue(task_queue *queue, task_slot slot)
{
    task *added = &tasks.slots[slot];
    added->queue = queue;
    added->next = NO_TASK;
    added->previous = queue->tail;
    *(queue->tail == NO_TASK ? &queue->head : &tasks.slots[queue->tail].next) = slot;
    queue->tail = slot;
}

void task_dequeue(task_slot slot)
{
    task *removed = &tasks.slots[slot];
    task_queue *queue = removed->queue;
    task_slot next = removed->next, previous = removed->previous;
    *(previous == NO_TASK ? &queue->head : &tasks.slots[previous].next) = next;
    *(next == NO_TASK ? &queue->tail : &tasks.slots[next].previous) = previous;
    removed->queue = NULL;
}

bool tasks_run(bool (*begin)(void), task_slot (*next)(void))
{
    scope_open();
    tasks.next = next;
    bool goes_on;
    while ((goes_on = begin()) && !js_call(scope_get_hook(HOOK_RUN_TASKS), JS_NO_ARGS) &&
           !js_is_halted())
        scope_report_uncaught();
    tasks.next = NULL;
    bool is_clean = scope_close(!goes_on);
    rondo_loop_leave(runtime_loop());
    return is_clean;
}

task_slot tasks_next(void)
{
    return tasks.next ? tasks.next() : NO_TASK;
}

void tasks_reset(void)
{
    free(tasks.slots);
    tasks.slots = NULL;
    tasks.count = tasks.capacity = 0;
    tasks.first_free = NO_TASK;
}
