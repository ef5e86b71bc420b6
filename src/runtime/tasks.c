#include "tasks.h"

#include "scope.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

static _Thread_local struct {
    task *slots;
    task_slot count, capacity, first_free;
    task_slot (*next)(void);
} tasks = {.first_free = NO_TASK};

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

task_slot task_new(void)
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

void task_free(task_slot slot)
{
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

void tasks_run(void (*begin)(void), task_slot (*next)(void))
{
    scope_open();
    tasks.next = next;
    for (begin(); !js_call(scope_get_hook(HOOK_RUN_TASKS), JS_NO_ARGS) && !js_is_halted(); begin())
        scope_report_uncaught();
    tasks.next = NULL;
    scope_close(false);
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
