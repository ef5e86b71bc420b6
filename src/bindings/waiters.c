/* Atomics.waitAsync, which the engine lacks, and Atomics.wait for workers, as the engine's own
 * cannot be ended by terminate(). Both kinds of waiter stand in one queue. */
#include "record/steer.h"
#include "runtime/binding.h"
#include "runtime/runtime.h"

#include <glib.h>

/* How often a waiter looks whether its engine has been halted. It keeps its place meanwhile. */
enum { HALT_CHECK_US = 20000 };

/* Where a thread hears that its asynchronous waiters were notified. */
typedef struct {
    rondo_wakeup wakeup;
    js_value listener;
    GQueue notified;
} inbox;

typedef struct {
    GList link;
    const void *address;
    GCond woken;
    atomic_bool is_notified;
    inbox *owner; /* with `id`, only for an asynchronous one */
    double id;
} waiter;

static GMutex lock;
static GQueue waiters = G_QUEUE_INIT;
static _Thread_local inbox own;

static bool holds(js_bytes cell, js_value expected)
{
    if (cell.size == sizeof(int64_t))
        return __atomic_load_n((int64_t *)cell.data, __ATOMIC_SEQ_CST) == js_to_int64(expected);
    return cell.size == sizeof(int32_t) &&
           __atomic_load_n((int32_t *)cell.data, __ATOMIC_SEQ_CST) == js_to_int(expected);
}

static bool is_over(void *self)
{
    return ((waiter *)self)->is_notified || js_is_halted();
}

static void sleep_in_real_time(waiter *self, double timeout_ms)
{
    double deadline_us = (double)g_get_monotonic_time() + timeout_ms * 1000;
    for (double now_us; !is_over(self) && (now_us = (double)g_get_monotonic_time()) < deadline_us;)
        g_cond_wait_until(&self->woken, &lock,
                          (gint64)MIN(deadline_us + 1, now_us + HALT_CHECK_US));
}

/* `steered` may be NULL. */
static const char *sleep_at(const void *address, double timeout_ms, const steerer *steered)
{
    waiter self = {.link = {.data = &self}, .address = address};
    g_cond_init(&self.woken);
    g_queue_push_tail_link(&waiters, &self.link);
    if (steered) {
        g_mutex_unlock(&lock);
        steered->wait_for_thread(is_over, &self, timeout_ms);
        g_mutex_lock(&lock);
    } else {
        sleep_in_real_time(&self, timeout_ms);
    }
    if (!self.is_notified)
        g_queue_unlink(&waiters, &self.link);
    g_cond_clear(&self.woken);
    return self.is_notified ? "ok" : "timed-out";
}

static js_value wait_by(js_args args, const steerer *steered)
{
    js_bytes cell = js_bytes_of(js_arg(args, 0));
    g_mutex_lock(&lock);
    const char *outcome = holds(cell, js_arg(args, 1))
                              ? sleep_at(cell.data, js_to_number(js_arg(args, 2)), steered)
                              : "not-equal";
    g_mutex_unlock(&lock);
    return js_string(outcome);
}

static js_value wait_at(js_args args)
{
    return wait_by(args, NULL);
}

static js_value wait_by_loops_clock(js_args args)
{
    return wait_by(args, steer_current());
}

/* Every waiter of this thread, if `id` is NULL. Says whether there was one. */
static bool withdraw(const double *id)
{
    bool found = false;
    g_mutex_lock(&lock);
    for (GList *link = waiters.head, *next; link; link = next) {
        next = link->next;
        waiter *each = link->data;
        if (each->owner != &own || (id && each->id != *id))
            continue;
        g_queue_unlink(&waiters, link);
        g_free(each);
        found = true;
    }
    g_mutex_unlock(&lock);
    return found;
}

static waiter *take_notified(void)
{
    g_mutex_lock(&lock);
    GList *link = g_queue_pop_head_link(&own.notified);
    g_mutex_unlock(&lock);
    return link ? link->data : NULL;
}

static void drop_own_waiters(void)
{
    withdraw(NULL);
    for (waiter *each; (each = take_notified());)
        g_free(each);
}

static void deliver(rondo_wakeup *wakeup)
{
    (void)wakeup;
    /* What a callback notifies is left for the next turn. */
    g_mutex_lock(&lock);
    guint count = own.notified.length;
    g_mutex_unlock(&lock);
    while (count-- > 0) {
        g_autofree waiter *each = take_notified();
        if (each)
            runtime_callback(own.listener, JS_ARGS(js_number(each->id)));
    }
}

static js_value wait_async(js_args args)
{
    if (!own.listener) {
        own.listener = js_hold(js_arg(args, 3));
        rondo_wakeup_init(runtime_loop(), &own.wakeup, deliver);
        own.wakeup.handle.source.name = "Atomics.waitAsync";
        rondo_unref(&own.wakeup.handle);
        runtime_at_worker_end(drop_own_waiters);
    }
    js_bytes cell = js_bytes_of(js_arg(args, 0));
    waiter *self = g_try_new(waiter, 1);
    if (!self)
        return js_throw_out_of_memory();
    *self = (waiter){
        .link = {.data = self},
        .address = cell.data,
        .owner = &own,
        .id = js_to_number(js_arg(args, 2)),
    };
    g_mutex_lock(&lock);
    bool is_waiting = holds(cell, js_arg(args, 1));
    if (is_waiting)
        g_queue_push_tail_link(&waiters, &self->link);
    else
        g_free(self);
    g_mutex_unlock(&lock);
    return js_boolean(is_waiting);
}

static js_value cancel(js_args args)
{
    double id = js_to_number(js_arg(args, 0));
    return js_boolean(withdraw(&id));
}

static void wake(waiter *chosen)
{
    if (chosen->owner) {
        g_queue_push_tail_link(&chosen->owner->notified, &chosen->link);
        rondo_wakeup_send(&chosen->owner->wakeup);
        return;
    }
    chosen->is_notified = true;
    g_cond_signal(&chosen->woken);
}

static js_value notify_at(js_args args)
{
    const void *address = js_bytes_of(js_arg(args, 0)).data;
    double limit = js_to_number(js_arg(args, 1));
    int count = 0;
    g_mutex_lock(&lock);
    for (GList *link = waiters.head, *next; link && count < limit; link = next) {
        next = link->next;
        waiter *each = link->data;
        if (each->address != address)
            continue;
        g_queue_unlink(&waiters, link);
        wake(each);
        count++;
    }
    g_mutex_unlock(&lock);
    return js_int(count);
}

static js_value before_atomic(js_args args)
{
    enum { LOAD = 4, WAIT = 9 };
    static const char *const names[] = {
        "Atomics.add",      "Atomics.and",   "Atomics.compareExchange",
        "Atomics.exchange", "Atomics.load",  "Atomics.notify",
        "Atomics.or",       "Atomics.store", "Atomics.sub",
        "Atomics.wait",     "Atomics.xor"};
    uint32_t which = js_to_int(js_arg(args, 0));
    uint64_t index = (uint32_t)js_to_int(js_arg(args, 1)),
             value = (uint32_t)js_to_int(js_arg(args, 2));
    /* Buffers are not told apart, so an index stands for that place in all of them. */
    source_resource touched = {.type = RESOURCE_NAMED,
                               .name = "Atomics",
                               .range = {index, 1},
                               .access =
                                   which == LOAD || which == WAIT ? ACCESS_READ : ACCESS_WRITE};
    if (steer_current() && which < G_N_ELEMENTS(names))
        steer_current()->before_shared_call(
            &(shared_call){.name = names[which], .mark = index << 32 | value, .touched = &touched});
    return js_undefined();
}

static const binding_function functions[] = {
    {"wait", wait_at},
    {"waitByLoopsClock", wait_by_loops_clock},
    {"waitAsync", wait_async},
    {"cancel", cancel},
    {"notify", notify_at},
    {"beforeAtomic", before_atomic},
    {0},
};

BINDING("waiters", functions, NULL);
