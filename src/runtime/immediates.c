/*
 * Calling JavaScript from C costs more than the reverse. So a run of immediates, like one of
 * timers, is one such call, in which JavaScript asks C for each next one.
 */
#include "immediates.h"

#include "ordering.h"
#include "scope.h"

static _Thread_local struct {
    rondo_hook check;
    rondo_hook stay_awake; /* active while a referenced immediate waits */
    task_queue queues[2];  /* they take turns at being filled and being run */
    task_queue ahead;
    int filling;
    size_t referenced_count;
    int collector_tasks, beginnings;
    bool drains_next;
} immediates;

static task_queue *waiting(void)
{
    return &immediates.queues[immediates.filling];
}

static task_queue *snapshot(void)
{
    return &immediates.queues[!immediates.filling];
}

static void do_nothing(rondo_hook *hook)
{
    (void)hook;
}

static void update_stay_awake(void)
{
    if (immediates.referenced_count > 0)
        (void)rondo_hook_start(&immediates.stay_awake, do_nothing);
    else
        rondo_hook_stop(&immediates.stay_awake);
}

static void count_referenced(task_slot slot, bool referenced)
{
    task *immediate = task_at(slot);
    if (!immediate || immediate->referenced == referenced)
        return;
    immediate->referenced = referenced;
    immediates.referenced_count += referenced ? 1 : -1;
    if (immediates.referenced_count == referenced)
        update_stay_awake();
}

void immediates_set_referenced(task_slot slot, bool referenced)
{
    count_referenced(slot, referenced);
    if (task_at(slot))
        task_report_referenced(slot);
}

task_slot immediates_add(void)
{
    task_slot slot = task_new("immediate");
    if (slot != NO_TASK) {
        task_enqueue(waiting(), slot);
        count_referenced(slot, true);
        task_report_ready(slot, RONDO_PHASE_CHECK);
    }
    return slot;
}

task_slot immediates_add_ahead(void)
{
    task_slot slot = task_new("immediate");
    if (slot != NO_TASK) {
        task_enqueue(&immediates.ahead, slot);
        task_report_referenced(slot);
        task_report_ready(slot, RONDO_PHASE_CHECK);
    }
    return slot;
}

void immediates_cancel(task_slot slot)
{
    if (!task_at(slot))
        return;
    count_referenced(slot, false);
    task_dequeue(slot);
    task_free(slot);
}

size_t immediates_referenced_count(void)
{
    return immediates.referenced_count;
}

/* After a throw the snapshot goes on. Once it has, Node 10 too takes a new one if it must. */
static bool begin_batch(void)
{
    bool is_used_up = snapshot()->head == NO_TASK;
    if (is_used_up && immediates.beginnings == 1 && !runtime_ordering()->throw_takes_next_batch)
        return false;
    if (is_used_up)
        immediates.filling = !immediates.filling;
    immediates.beginnings++;
    immediates.drains_next = false;
    return true;
}

static task_slot enter_first(const task_queue *queue)
{
    task_slot slot = queue->head;
    if (slot != NO_TASK)
        task_enter(slot);
    immediates_cancel(slot);
    return slot;
}

static bool begin_ahead(void)
{
    return true;
}

static task_slot next_ahead(void)
{
    return enter_first(&immediates.ahead);
}

static task_slot next_immediate(void)
{
    if (snapshot()->head != NO_TASK && immediates.drains_next && !scope_drain())
        return TASK_THREW;
    immediates.drains_next = runtime_ordering()->drains_between_immediates;
    return enter_first(snapshot());
}

static void on_check(rondo_hook *hook)
{
    (void)hook;
    for (; immediates.collector_tasks > 0; immediates.collector_tasks--) {
        scope_open();
        scope_close(false);
    }
    if (immediates.ahead.head != NO_TASK)
        tasks_run(begin_ahead, next_ahead);
    immediates.beginnings = 0;
    if (waiting()->head != NO_TASK)
        tasks_run(begin_batch, next_immediate);
}

void immediates_end_startup(void)
{
    immediates.collector_tasks = 0;
}

static int open_hook(rondo_loop *loop, rondo_hook *hook, rondo_phase phase)
{
    int status = rondo_hook_init(loop, hook, phase);
    if (status == 0)
        rondo_hide(&hook->handle);
    return status;
}

int immediates_open(rondo_loop *loop)
{
    immediates.queues[0] = immediates.queues[1] = immediates.ahead = EMPTY_TASK_QUEUE;
    immediates.referenced_count = 0;
    immediates.collector_tasks = runtime_ordering()->collector_tasks;
    int status;
    if ((status = open_hook(loop, &immediates.stay_awake, RONDO_PHASE_IDLE)) ||
        (status = open_hook(loop, &immediates.check, RONDO_PHASE_CHECK)))
        return status;
    rondo_unref(&immediates.check.handle);
    return rondo_hook_start(&immediates.check, on_check);
}

void immediates_close(void)
{
    rondo_close(&immediates.check.handle, NULL);
    rondo_close(&immediates.stay_awake.handle, NULL);
}
