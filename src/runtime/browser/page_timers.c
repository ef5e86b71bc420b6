#include "page_timers.h"

#include "queues.h"

/* The HTML standard clamps the seventh timer of a chain. Chromium lets longer delays be late. */
enum { MAX_FREE_NESTING = 6, CLAMP_MS = 4, PRECISE_BELOW_MS = 32 };

static _Thread_local uint32_t running_nesting;

static void clamp(page_task *timer, uint32_t outer_nesting)
{
    timer->nesting = MIN(outer_nesting, MAX_FREE_NESTING) + 1;
    if (timer->nesting > MAX_FREE_NESTING)
        timer->delay_ms = MAX(timer->delay_ms, CLAMP_MS);
}

/* No delay is no timer at all, but a task that is queued at once. */
static void post(page_task *timer, uint64_t deadline_ns)
{
    page_task_report_deadline(timer, timer->delay_ms, deadline_ns);
    timer->deadline_ns = deadline_ns;
    if (timer->delay_ms == 0)
        queues_post(timer);
    else
        queues_post_at(timer, deadline_ns, timer->delay_ms < PRECISE_BELOW_MS);
}

page_task *page_timer_start(uint32_t delay_ms, bool repeats)
{
    page_task *timer = page_task_new("timer");
    timer->delay_ms = delay_ms;
    timer->repeats = repeats;
    clamp(timer, running_nesting);
    post(timer, page_now_ns() + (uint64_t)timer->delay_ms * NS_PER_MS);
    return timer;
}

void page_timer_delay(page_task *task, uint32_t delay_ms)
{
    if (watch_is_on())
        watch_flush();
    uint64_t deadline_ns = page_now_ns() + (uint64_t)delay_ms * NS_PER_MS;
    page_task_report_deadline(task, delay_ms, deadline_ns);
    queues_post_at(task, deadline_ns, false);
}

/* An interval keeps to its beat, and leaves out the beats that it has missed. */
static void post_next_beat(page_task *timer)
{
    clamp(timer, timer->nesting);
    uint64_t now_ns = page_now_ns(), period_ns = (uint64_t)timer->delay_ms * NS_PER_MS;
    uint64_t late_ns = period_ns > 0 ? (now_ns - timer->deadline_ns) % period_ns : 0;
    post(timer, now_ns + period_ns - late_ns);
}

void page_timer_run(page_task *task)
{
    running_nesting = task->nesting;
    if (task->repeats)
        page_task_run_again(task, post_next_beat);
    else
        page_task_run(task, NEVER_NS);
    running_nesting = 0;
}
