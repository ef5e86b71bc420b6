/*
 * Whatever a page waits to run. C knows each by an id and keeps the order;
 * lib/internal/browser/tasks.js keeps the function. As everywhere in GLib, lack of memory is fatal.
 */
#ifndef RONDO_BROWSER_PAGE_TASK_H
#define RONDO_BROWSER_PAGE_TASK_H

#include "record/watch.h"

enum { NS_PER_MS = 1000000 };
#define NEVER_NS UINT64_MAX

/* Lowest first. What resumes after scheduler.yield() goes ahead of the tasks of its priority. */
typedef enum {
    PRIORITY_BACKGROUND,
    PRIORITY_BACKGROUND_RESUMED,
    PRIORITY_NORMAL,
    PRIORITY_NORMAL_RESUMED,
    PRIORITY_BLOCKING,
    PRIORITY_BLOCKING_RESUMED,
    PRIORITY_INPUT,
    PRIORITY_COUNT
} task_priority;

typedef struct {
    rondo_source source;
    uint64_t id; /* rises in order of making */
    task_priority priority;
    bool is_input; /* a user's click */

    /* Its place in the task queues, or among those that wait for a deadline. */
    GSequenceIter *place;
    uint64_t order, deadline_ns, latest_ns;

    /* Its place among the callbacks for the next frame or idle period. */
    GQueue *line;
    GList link;

    /* A timer's. */
    uint32_t delay_ms, nesting;
    bool repeats;
} page_task;

void page_tasks_open(void);
void page_tasks_close(void);

uint64_t page_now_ns(void);

/* `kind` is its name to those who watch, and must outlive the run. */
page_task *page_task_new(const char *kind);
/* NULL once it has begun its last run, or was cancelled. */
page_task *page_task_find(uint64_t id);
void page_task_free(page_task *task);

void page_task_join(page_task *task, GQueue *line, int queue);
void page_task_report_deadline(page_task *task, uint32_t delay_ms, uint64_t deadline_ns);

/*
 * Runs its function and then the microtasks, and frees it. The function is given `time_ns` on the
 * scale of performance.now(), or nothing for NEVER_NS.
 */
void page_task_run(page_task *task, uint64_t time_ns);
/* The same, but it lives on under its id, as a new source that `requeue` is given first. */
void page_task_run_again(page_task *task, void (*requeue)(page_task *task));

#endif
