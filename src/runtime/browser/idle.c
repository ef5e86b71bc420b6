#include "idle.h"

#include "page_timers.h"
#include "queues.h"
#include "rendering.h"

enum { MAX_PERIOD_NS = 50 * NS_PER_MS, MIN_PERIOD_NS = NS_PER_MS };

static _Thread_local struct {
    GQueue callbacks;
    uint64_t period_end_ns;
    uint64_t last_id; /* those requested during a period wait for the next */
} idle;

page_task *idle_request(uint32_t timeout_ms)
{
    page_task *callback = page_task_new("idle callback");
    if (timeout_ms > 0)
        page_timer_delay(callback, timeout_ms);
    page_task_join(callback, &idle.callbacks, QUEUE_IDLE);
    return callback;
}

/* A period ends where the next timer or frame is due. */
static bool begin_period(uint64_t now_ns)
{
    uint64_t end_ns = MIN(now_ns + MAX_PERIOD_NS, queues_next_deadline_ns());
    if (end_ns < now_ns + MIN_PERIOD_NS || !rendering_allows_idle(now_ns))
        return false;
    idle.period_end_ns = end_ns;
    idle.last_id = ((const page_task *)g_queue_peek_tail(&idle.callbacks))->id;
    return true;
}

bool idle_run_one(uint64_t now_ns)
{
    page_task *next = g_queue_peek_head(&idle.callbacks);
    if (!next || (now_ns >= idle.period_end_ns && !begin_period(now_ns)) || next->id > idle.last_id)
        return false;
    page_task_run(next, idle.period_end_ns);
    return true;
}

uint64_t idle_next_period_ns(uint64_t now_ns)
{
    bool waits = !g_queue_is_empty(&idle.callbacks) && now_ns < idle.period_end_ns;
    return waits ? idle.period_end_ns : NEVER_NS;
}
