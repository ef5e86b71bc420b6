/* Atomics.wait for workers. The engine's own cannot be ended by terminate(). */
#include "runtime/binding.h"
#include "runtime/runtime.h"

#include <glib.h>

/* How often a waiter looks whether its engine has been halted. It keeps its place meanwhile. */
enum { HALT_CHECK_US = 20000 };

typedef struct {
    GList link;
    const void *address;
    GCond woken;
    bool is_notified;
} waiter;

static GMutex lock;
static GQueue waiters = G_QUEUE_INIT;

static bool holds(js_bytes cell, js_value expected)
{
    if (cell.size == sizeof(int64_t))
        return __atomic_load_n((int64_t *)cell.data, __ATOMIC_SEQ_CST) == js_to_int64(expected);
    return cell.size == sizeof(int32_t) &&
           __atomic_load_n((int32_t *)cell.data, __ATOMIC_SEQ_CST) == js_to_int(expected);
}

static const char *sleep_at(const void *address, double timeout_ms)
{
    waiter self = {.link = {.data = &self}, .address = address};
    g_cond_init(&self.woken);
    g_queue_push_tail_link(&waiters, &self.link);
    double deadline_us = (double)g_get_monotonic_time() + timeout_ms * 1000;
    while (!self.is_notified && !js_is_halted()) {
        double now_us = (double)g_get_monotonic_time();
        if (now_us >= deadline_us)
            break;
        g_cond_wait_until(&self.woken, &lock, (gint64)MIN(deadline_us + 1, now_us + HALT_CHECK_US));
    }
    if (!self.is_notified)
        g_queue_unlink(&waiters, &self.link);
    g_cond_clear(&self.woken);
    return self.is_notified ? "ok" : "timed-out";
}

static js_value wait_at(js_args args)
{
    js_bytes cell = js_bytes_of(js_arg(args, 0));
    g_mutex_lock(&lock);
    const char *outcome = holds(cell, js_arg(args, 1))
                              ? sleep_at(cell.data, js_to_number(js_arg(args, 2)))
                              : "not-equal";
    g_mutex_unlock(&lock);
    return js_string(outcome);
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
        each->is_notified = true;
        g_cond_signal(&each->woken);
        count++;
    }
    g_mutex_unlock(&lock);
    return js_int(count);
}

static const binding_function functions[] = {{"wait", wait_at}, {"notify", notify_at}, {0}};

BINDING("waiters", functions, NULL);
