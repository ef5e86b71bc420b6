/* Node's timers: a first-in first-out list for each delay, all served by one timer of the loop. */
#include "timers.h"

#include "record/watch.h"
#include "scope.h"

#include <glib.h>
#include <stdlib.h>

typedef struct {
    task_queue queue;
    uint32_t delay_ms;
    uint64_t expiry_ms, serial;
    GSequenceIter *place; /* NULL once dropped */
} timer_list;

typedef struct {
    uint64_t now_ms;
    timer_list *list; /* being run, so it is not freed when dropped */
    task_slot picked;
    bool has_run_list, has_run_timer;
} timer_pass;

static _Thread_local struct {
    rondo_timer alarm;
    uint64_t alarm_ms;
    GHashTable *by_delay;
    GSequence *by_expiry;
    timer_list *last_used;
    uint64_t next_serial;
    size_t referenced_count;
    timer_pass pass;
} timers;

/* ---- Lists ---- */

static int compare_lists(gconstpointer first, gconstpointer second, gpointer unused)
{
    (void)unused;
    const timer_list *a = first, *b = second;
    if (a->expiry_ms != b->expiry_ms)
        return a->expiry_ms < b->expiry_ms ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static timer_list *find_list(uint32_t delay_ms)
{
    if (!timers.last_used || timers.last_used->delay_ms != delay_ms)
        timers.last_used = g_hash_table_lookup(timers.by_delay, GUINT_TO_POINTER(delay_ms));
    return timers.last_used;
}

static timer_list *earliest_list(void)
{
    GSequenceIter *first = g_sequence_get_begin_iter(timers.by_expiry);
    return g_sequence_iter_is_end(first) ? NULL : g_sequence_get(first);
}

static void on_alarm(rondo_timer *alarm);

static bool set_alarm(uint64_t expiry_ms)
{
    uint64_t now_ms = rondo_loop_now_ms(timers.alarm.handle.source.loop);
    if (rondo_timer_start(&timers.alarm, on_alarm, expiry_ms > now_ms ? expiry_ms - now_ms : 1, 0))
        return false;
    timers.alarm_ms = expiry_ms;
    return true;
}

static timer_list *add_list(uint32_t delay_ms, uint64_t expiry_ms)
{
    if (expiry_ms < timers.alarm_ms && !set_alarm(expiry_ms))
        return NULL;
    timer_list *list = malloc(sizeof *list);
    if (!list)
        return NULL;
    *list = (timer_list){EMPTY_TASK_QUEUE, delay_ms, expiry_ms, timers.next_serial++, NULL};
    list->place = g_sequence_insert_sorted(timers.by_expiry, list, compare_lists, NULL);
    g_hash_table_insert(timers.by_delay, GUINT_TO_POINTER(delay_ms), list);
    return list;
}

static void drop_list(timer_list *list)
{
    g_hash_table_remove(timers.by_delay, GUINT_TO_POINTER(list->delay_ms));
    g_sequence_remove(list->place);
    list->place = NULL;
    timers.last_used = NULL;
    if (list != timers.pass.list)
        free(list);
}

/* ---- Single timers ---- */

static void count_referenced(task_slot slot, bool referenced)
{
    task *timer = task_at(slot);
    if (!timer || timer->referenced == referenced)
        return;
    timer->referenced = referenced;
    if (referenced && timers.referenced_count++ == 0)
        rondo_ref(&timers.alarm.handle);
    if (!referenced && --timers.referenced_count == 0)
        rondo_unref(&timers.alarm.handle);
}

static void set_referenced(task_slot slot, bool referenced)
{
    count_referenced(slot, referenced);
    if (task_at(slot))
        task_report_referenced(slot);
}

static task_slot start_timer(task_slot slot, double exact_ms, uint64_t start_ms, bool referenced,
                             bool repeats)
{
    uint32_t delay_ms = (uint32_t)exact_ms;
    timer_list *list = find_list(delay_ms);
    if (!list && !(list = add_list(delay_ms, start_ms + delay_ms)))
        return NO_TASK;
    if (task_at(slot))
        task_dequeue(slot);
    else if ((slot = task_new("timer")) == NO_TASK)
        return NO_TASK;
    task_enqueue(&list->queue, slot);
    task_at(slot)->start_ms = start_ms;
    task_report_deadline(slot, delay_ms, repeats);
    set_referenced(slot, referenced);
    return slot;
}

static void remove_timer(task_slot slot)
{
    count_referenced(slot, false);
    task_dequeue(slot);
    task_free(slot);
    if (timers.pass.picked == slot)
        timers.pass.picked = NO_TASK;
}

/* The list keeps its expiry, and one emptied of unreferenced timers stays for the next of them. */
static void cancel_timer(task_slot slot)
{
    task *timer = task_at(slot);
    if (!timer)
        return;
    timer_list *list = (timer_list *)timer->queue;
    bool was_referenced = timer->referenced;
    remove_timer(slot);
    if (was_referenced && list->queue.head == NO_TASK)
        drop_list(list);
}

static size_t referenced_count(void)
{
    return timers.referenced_count;
}

static uint64_t shortest_deadline_ms(void)
{
    timer_list *list = find_list(1);
    task *last = list ? task_at(list->queue.tail) : NULL;
    return last ? last->start_ms + 1 : 0;
}

/* ---- The pass ---- */

static void leave_list(timer_pass *pass)
{
    if (pass->list && !pass->list->place)
        free(pass->list);
    pass->list = NULL;
}

/* Its head if that is due. Otherwise the list is put off, behind others of its expiry, or dropped.
 */
static task_slot due_head(timer_list *list, uint64_t now_ms)
{
    task *head = task_at(list->queue.head);
    if (head && head->start_ms + list->delay_ms <= now_ms)
        return list->queue.head;
    if (head) {
        list->expiry_ms = head->start_ms + list->delay_ms;
        list->serial = timers.next_serial++;
        g_sequence_sort_changed(list->place, compare_lists, NULL);
    } else if (list->place) {
        drop_list(list);
    }
    return NO_TASK;
}

static bool drain_unless_first(bool *has_run)
{
    bool is_first = !*has_run;
    *has_run = true;
    return is_first || scope_drain();
}

static bool begin_pass(void)
{
    leave_list(&timers.pass);
    timers.pass.has_run_list = false;
    return true;
}

/* A list is run to its end before the next, so timers do not always fire in deadline order. */
static task_slot next_timer(void)
{
    timer_pass *pass = &timers.pass;
    for (;;) {
        if (!pass->list) {
            timer_list *earliest = earliest_list();
            if (!earliest || earliest->expiry_ms > pass->now_ms)
                return NO_TASK;
            pass->list = earliest;
            pass->has_run_timer = false;
            if (!drain_unless_first(&pass->has_run_list))
                return TASK_THREW;
        }
        /* It is picked before the drain, so a tick can cancel it but cannot put it off. */
        task_slot slot = pass->picked = due_head(pass->list, pass->now_ms);
        if (slot == NO_TASK) {
            leave_list(pass);
        } else if (!drain_unless_first(&pass->has_run_timer)) {
            return TASK_THREW;
        } else if (pass->picked == slot) {
            task_enter(slot);
            remove_timer(slot);
            return slot;
        }
    }
}

static void report_due_timers(uint64_t now_ms)
{
    GSequenceIter *place = g_sequence_get_begin_iter(timers.by_expiry);
    for (; !g_sequence_iter_is_end(place); place = g_sequence_iter_next(place)) {
        const timer_list *list = g_sequence_get(place);
        if (list->expiry_ms > now_ms)
            return;
        task_slot slot = list->queue.head;
        for (task *timer; (timer = task_at(slot)) && timer->start_ms + list->delay_ms <= now_ms;) {
            task_report_ready(slot, RONDO_PHASE_TIMERS);
            slot = timer->next;
        }
    }
}

/* One clock read serves the pass, so a timer set by a timer cannot starve poll. */
static void on_alarm(rondo_timer *alarm)
{
    timers.pass.now_ms = rondo_loop_update_time(alarm->handle.source.loop);
    timers.alarm_ms = UINT64_MAX;
    if (watch_is_on())
        report_due_timers(timers.pass.now_ms);
    tasks_run(begin_pass, next_timer);
    timer_list *earliest = earliest_list();
    if (earliest && !set_alarm(earliest->expiry_ms)) {
        js_throw_out_of_memory();
        scope_report_uncaught();
    }
}

static void open_timers(rondo_loop *loop)
{
    rondo_timer_init(loop, &timers.alarm);
    rondo_hide(&timers.alarm.handle);
    rondo_unref(&timers.alarm.handle);
    timers.alarm_ms = UINT64_MAX;
    timers.by_delay = g_hash_table_new(NULL, NULL);
    timers.by_expiry = g_sequence_new(NULL);
    timers.pass = (timer_pass){.picked = NO_TASK};
    timers.referenced_count = 0;
}

static void close_timers(void)
{
    leave_list(&timers.pass);
    for (timer_list *list; (list = earliest_list());)
        drop_list(list);
    g_hash_table_unref(timers.by_delay);
    g_sequence_free(timers.by_expiry);
    rondo_close(&timers.alarm.handle, NULL);
}

const timer_rules node_timers = {
    open_timers,    close_timers,     start_timer,          cancel_timer,
    set_referenced, referenced_count, shortest_deadline_ms,
};
