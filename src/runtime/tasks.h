/*
 * Tasks: the timers and immediates of a program. C knows each by a slot, and keeps the order;
 * lib/internal/tasks.js keeps the object that belongs to the slot.
 */
#ifndef RONDO_TASKS_H
#define RONDO_TASKS_H

#include "runtime.h"

typedef int32_t task_slot;
enum { NO_TASK = -1, TASK_THREW = -2 };

typedef struct {
    task_slot head, tail;
} task_queue;

#define EMPTY_TASK_QUEUE ((task_queue){NO_TASK, NO_TASK})

typedef struct {
    task_queue *queue;
    rondo_source *source; /* only while the program is watched */
    uint64_t start_ms;
    task_slot next, previous;
    bool referenced;
} task;

/* `kind` is its name to those who watch. NO_TASK if there is no memory. */
task_slot task_new(const char *kind);
/* Call this first if it is freed to be run. Its callback lasts until the next, or the run's end. */
void task_enter(task_slot slot);
void task_free(task_slot slot);
/* NULL unless the slot is in a queue. Valid until the next task_new. */
task *task_at(task_slot slot);

/* These do nothing unless the program is watched. */
void task_report_referenced(task_slot slot);
void task_report_deadline(task_slot slot, uint32_t delay_ms, bool repeats);
void task_report_ready(task_slot slot, int queue);

void task_enqueue(task_queue *queue, task_slot slot);
void task_dequeue(task_slot slot);

/*
 * Runs tasks in one callback scope, for as long as `next` gives any. That is asked from inside
 * JavaScript, and drains where its rules say so; TASK_THREW passes on a throw from the drain.
 * `begin` comes first, and again after each uncaught exception; false ends the run with no drain.
 * Returns false if the last drain threw.
 */
bool tasks_run(bool (*begin)(void), task_slot (*next)(void));
task_slot tasks_next(void);

void tasks_reset(void);

#endif
