/*
 * Node 10's timers. Each list of one delay has a timer of the loop to itself and runs as one
 * callback, so the drain comes only after a whole list. A timer that is unreferenced leaves its
 * list for one of its own.
 */
#include "record/watch.h"
#include "scope.h"
#include "timers.h"

#include <stdlib.h>

typedef struct {
    task_queue queue;
    rondo_timer alarm;
    double delay_ms;
    bool is_shared; /* and so in `by_delay` */
} timer_list;

static _Thread_local struct {
    GHashTable *by_delay, *all;
    size_t referenced_count;
    timer_list *running;
    uint64_t now_ms; /* read as the running list began */
    bool has_run_one;
} timers;

static void free_list(rondo_handle *alarm)
{
    free(alarm->source.data);
}

static void drop_list(timer_list *list)
{
    if (list->is_shared)
        g_hash_table_remove(timers.by_delay, &list->delay_ms);
    list->is_shared = false;
    g_hash_table_remove(timers.all, list);
    rondo_close(&list->alarm.handle, free_list);
}

static void on_alarm(rondo_timer *alarm);

static timer_list *add_list(double delay_ms, uint64_t deadline_ms, bool is_shared)
{
    rondo_loop *loop = runtime_loop();
    timer_list *list = malloc(sizeof *list);
    if (!list)
        return NULL;
    *list = (timer_list){.queue = EMPTY_TASK_QUEUE, .delay_ms = delay_ms, .is_shared = is_shared};
    rondo_timer_init(loop, &list->alarm);
    rondo_hide(&list->alarm.handle);
    list->alarm.handle.source.data = list;
    g_hash_table_add(timers.all, list);
    if (is_shared)
        g_hash_table_insert(timers.by_delay, &list->delay_ms, list);
    uint64_t now_ms = rondo_loop_now_ms(loop);
    if (rondo_timer_start(&list->alarm, on_alarm, deadline_ms > now_ms ? deadline_ms - now_ms : 0,
                          0) == 0)
        return list;
    drop_list(list);
    return NULL;
}

static void count_referenced(task *timer, bool referenced)
{
    timers.referenced_count += (int)referenced - (int)timer->referenced;
    timer->referenced = referenced;
}

static void leave_list(task_slot slot)
{
    timer_list *list = (timer_list *)task_at(slot)->queue;
    task_dequeue(slot);
    if (list->queue.head == NO_TASK)
        drop_list(list);
}

static void join_list(timer_list *list, task_slot slot, bool referenced)
{
    task_enqueue(&list->queue, slot);
    count_referenced(task_at(slot), referenced);
    if (!referenced)
        rondo_unref(&list->alarm.handle);
    task_report_referenced(slot);
}

static task_slot start_timer(task_slot slot, double delay_ms, uint64_t start_ms, bool referenced,
                             bool repeats)
{
    task *waiting = task_at(slot);
    timer_list *old_list = waiting ? (timer_list *)waiting->queue : NULL;
    bool shares = old_list ? old_list->is_shared : referenced;
    timer_list *list = shares ? g_hash_table_lookup(timers.by_delay, &delay_ms) : NULL;
    if (!list && !(list = add_list(delay_ms, start_ms + (uint64_t)delay_ms, shares)))
        return NO_TASK;
    if (list == old_list)
        task_dequeue(slot);
    else if (old_list)
        leave_list(slot);
    else if ((slot = task_new("timer")) == NO_TASK)
        return NO_TASK;
    join_list(list, slot, referenced);
    task_at(slot)->start_ms = start_ms;
    task_report_deadline(slot, (uint32_t)delay_ms, repeats);
    return slot;
}

static void cancel_timer(task_slot slot)
{
    if (!task_at(slot)) {
        /* Clearing a timer that has fired still drops its list, if that is empty. */
        if (timers.running && timers.running->is_shared && timers.running->queue.head == NO_TASK)
            drop_list(timers.running);
        return;
    }
    count_referenced(task_at(slot), false);
    leave_list(slot);
    task_free(slot);
}

static void set_referenced(task_slot slot, bool referenced)
{
    task *timer = task_at(slot);
    timer_list *list = timer ? (timer_list *)timer->queue : NULL;
    if (list && !list->is_shared) {
        count_referenced(timer, referenced);
        (referenced ? rondo_ref : rondo_unref)(&list->alarm.handle);
        task_report_referenced(slot);
    } else if (list && !referenced && list->queue.head == list->queue.tail) {
        /* Alone in its list, it takes that over, which leaves no handle to close. */
        g_hash_table_remove(timers.by_delay, &list->delay_ms);
        list->is_shared = false;
        set_referenced(slot, false);
    } else if (list && !referenced) {
        rondo_loop_update_time(runtime_loop());
        timer_list *own =
            add_list(list->delay_ms, timer->start_ms + (uint64_t)list->delay_ms, false);
        if (!own)
            return;
        leave_list(slot);
        join_list(own, slot, false);
    }
}

static bool is_due(const timer_list *list, task_slot slot)
{
    const task *timer = task_at(slot);
    return timer &&
           (!list->is_shared || (double)timer->start_ms + list->delay_ms <= (double)timers.now_ms);
}

/* After a throw a shared list goes on, with the clock read again, and a timer that has a list to
 * itself is over. */
static bool begin_list(void)
{
    timer_list *list = timers.running;
    if (!timers.has_run_one)
        return true;
    if (!list->is_shared && !rondo_is_closing(&list->alarm.handle)) {
        drop_list(list);
        return false;
    }
    timers.now_ms = rondo_loop_update_time(runtime_loop());
    return true;
}

static task_slot next_timer(void)
{
    timer_list *list = timers.running;
    task_slot slot = list->queue.head;
    if (is_due(list, slot) && (list->is_shared || !timers.has_run_one)) {
        timers.has_run_one = true;
        task_enter(slot);
        count_referenced(task_at(slot), false);
        task_dequeue(slot);
        task_free(slot);
        return slot;
    }
    if (slot == NO_TASK) {
        drop_list(list);
        return NO_TASK;
    }
    double left_ms = (double)task_at(slot)->start_ms + list->delay_ms -
                     (double)rondo_loop_update_time(runtime_loop());
    if (rondo_timer_start(&list->alarm, on_alarm, left_ms > 0 ? (uint64_t)left_ms : 1, 0) == 0)
        return NO_TASK;
    js_throw_out_of_memory();
    return TASK_THREW;
}

static void on_alarm(rondo_timer *alarm)
{
    timer_list *list = timers.running = alarm->handle.source.data;
    timers.now_ms = rondo_loop_update_time(runtime_loop());
    timers.has_run_one = false;
    for (task_slot slot = list->queue.head; watch_is_on() && is_due(list, slot);
         slot = task_at(slot)->next)
        task_report_ready(slot, RONDO_PHASE_TIMERS);
    bool was_shared = list->is_shared;
    while (!tasks_run(begin_list, next_timer) && was_shared && !js_is_halted())
        continue;
    timers.running = NULL;
}

static size_t referenced_count(void)
{
    return timers.referenced_count;
}

static uint64_t shortest_deadline_ms(void)
{
    const timer_list *list = g_hash_table_lookup(timers.by_delay, &(double){1});
    const task *last = list ? task_at(list->queue.tail) : NULL;
    return last ? last->start_ms + 1 : 0;
}

static void open_timers(rondo_loop *loop)
{
    (void)loop;
    timers.by_delay = g_hash_table_new(g_double_hash, g_double_equal);
    timers.all = g_hash_table_new(NULL, NULL);
}

static void close_timers(void)
{
    g_autoptr(GList) lists = g_hash_table_get_keys(timers.all);
    for (GList *link = lists; link; link = link->next)
        drop_list(link->data);
    g_hash_table_unref(timers.all);
    g_hash_table_unref(timers.by_delay);
}

const timer_rules node10_timers = {
    open_timers,    close_timers,     start_timer,          cancel_timer,
    set_referenced, referenced_count, shortest_deadline_ms,
};
