#include "queues.h"

enum {
    LEEWAY_NS = 8 * NS_PER_MS,
    /* After this many tasks that had a delay, one that had none gets its turn. */
    MAX_DELAYED_IN_A_ROW = 3,
};

static _Thread_local struct {
    GSequence *waiting;             /* by deadline */
    GSequence *immediate, *delayed; /* ready, best first */
    page_task *expected;
    uint64_t last_order;
    int delayed_in_a_row;
    bool is_busy; /* the last turn had a task */
} queues;

static int compare(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int by_deadline(gconstpointer first, gconstpointer second, gpointer unused)
{
    (void)unused;
    const page_task *a = first, *b = second;
    return a->deadline_ns != b->deadline_ns ? compare(a->deadline_ns, b->deadline_ns)
                                            : compare(a->order, b->order);
}

static int by_latest_time(gconstpointer first, gconstpointer second)
{
    const page_task *a = first, *b = second;
    return a->latest_ns != b->latest_ns ? compare(a->latest_ns, b->latest_ns)
                                        : compare(a->order, b->order);
}

static int by_rank(gconstpointer first, gconstpointer second, gpointer unused)
{
    (void)unused;
    const page_task *a = first, *b = second;
    return a->priority != b->priority ? compare(b->priority, a->priority)
                                      : compare(a->order, b->order);
}

static page_task *first_of(GSequence *tasks)
{
    return g_sequence_is_empty(tasks) ? NULL : g_sequence_get(g_sequence_get_begin_iter(tasks));
}

static void enqueue(GSequence *ready, page_task *task)
{
    task->order = ++queues.last_order;
    task->place = g_sequence_insert_sorted(ready, task, by_rank, NULL);
    if (task->source.loop)
        rondo_source_queue(&task->source, QUEUE_TASKS);
}

static void admit_expected(uint64_t now_ns)
{
    if (queues.expected && queues.expected->deadline_ns <= now_ns)
        enqueue(queues.immediate, g_steal_pointer(&queues.expected));
}

void queues_post(page_task *task)
{
    if (queues.expected)
        admit_expected(page_now_ns());
    enqueue(queues.immediate, task);
}

void queues_post_at(page_task *task, uint64_t deadline_ns, bool is_precise)
{
    task->order = ++queues.last_order;
    task->deadline_ns = deadline_ns;
    task->latest_ns = deadline_ns + (is_precise ? 0 : LEEWAY_NS);
    task->place = g_sequence_insert_sorted(queues.waiting, task, by_deadline, NULL);
}

void queues_set_priority(page_task *task, task_priority priority)
{
    task->priority = priority;
    if (task->place && g_sequence_iter_get_sequence(task->place) != queues.waiting)
        g_sequence_sort_changed(task->place, by_rank, NULL);
}

void queues_expect(page_task *task, uint64_t deadline_ns)
{
    task->deadline_ns = deadline_ns;
    queues.expected = task;
}

void queues_withdraw(page_task *task)
{
    if (queues.expected == task)
        queues.expected = NULL;
    g_clear_pointer(&task->place, g_sequence_remove);
}

void queues_admit(uint64_t now_ns)
{
    admit_expected(now_ns);
    GSList *due = NULL;
    for (page_task *task; (task = first_of(queues.waiting)) && task->deadline_ns <= now_ns;) {
        queues_withdraw(task);
        /* Input goes ahead of a backlog, but not of what a late wake-up has kept waiting. */
        if (task->is_input && queues.is_busy)
            task->priority = PRIORITY_INPUT;
        due = g_slist_prepend(due, task);
    }
    for (due = g_slist_sort(due, by_latest_time); due; due = g_slist_delete_link(due, due))
        enqueue(queues.delayed, due->data);
}

page_task *queues_take(void)
{
    page_task *immediate = first_of(queues.immediate), *delayed = first_of(queues.delayed);
    bool are_rivals = immediate && delayed && immediate->priority == delayed->priority;
    bool takes_delayed = delayed && (!immediate || by_rank(delayed, immediate, NULL) < 0) &&
                         !(are_rivals && queues.delayed_in_a_row == MAX_DELAYED_IN_A_ROW);
    queues.delayed_in_a_row = takes_delayed && are_rivals ? queues.delayed_in_a_row + 1 : 0;
    page_task *taken = takes_delayed ? delayed : immediate;
    queues.is_busy = taken;
    if (taken)
        queues_withdraw(taken);
    return taken;
}

uint64_t queues_next_deadline_ns(void)
{
    const page_task *first = first_of(queues.waiting);
    uint64_t deadline_ns = first ? first->deadline_ns : NEVER_NS;
    return queues.expected ? MIN(queues.expected->deadline_ns, deadline_ns) : deadline_ns;
}

void queues_open(void)
{
    queues.waiting = g_sequence_new(NULL);
    queues.immediate = g_sequence_new(NULL);
    queues.delayed = g_sequence_new(NULL);
}

void queues_close(void)
{
    g_sequence_free(queues.waiting);
    g_sequence_free(queues.immediate);
    g_sequence_free(queues.delayed);
}
