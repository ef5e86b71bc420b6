/*
 * Runs one task, rendering step or idle callback in each turn of the loop, from a hidden handle.
 * Each is a source that passes the seams. Deadlines are in nanoseconds, as a page's timer is never
 * early.
 */
#include "scheduler.h"

#include "idle.h"
#include "page_timers.h"
#include "queues.h"
#include "rendering.h"
#include "runtime/page.h"
#include "runtime/scope.h"

/* The page lives for as long as either handle is active. */
static _Thread_local struct {
    rondo_hook turn;
    rondo_timer alarm;
    bool has_started;
} scheduler;

/* The microtask checkpoint is the drain of each callback's scope. False if nothing could run. */
static bool run_next(uint64_t now_ns)
{
    queues_admit(now_ns);
    if (rendering_is_urgent(now_ns)) {
        rendering_run(now_ns);
        return true;
    }
    page_task *task = queues_take();
    if (!task)
        return idle_run_one(now_ns);
    if (rendering_is_step(task))
        rendering_run(now_ns);
    else
        page_timer_run(task);
    return true;
}

static void on_alarm(rondo_timer *alarm)
{
    (void)alarm;
    scheduler_wake();
}

/* The loop's timers count whole milliseconds, so the last part of one is slept apart. */
static void rest_until(uint64_t wake_ns)
{
    rondo_loop *loop = runtime_loop();
    uint64_t now_ms = rondo_loop_update_time(loop), wake_ms = wake_ns / NS_PER_MS;
    if (wake_ms <= now_ms) {
        uint64_t now_ns = page_now_ns();
        rondo_loop_sleep(loop, wake_ns > now_ns ? wake_ns - now_ns : 0);
        return;
    }
    rondo_hook_stop(&scheduler.turn);
    if (wake_ns == NEVER_NS) {
        rondo_timer_stop(&scheduler.alarm);
    } else if (rondo_timer_start(&scheduler.alarm, on_alarm, wake_ms - now_ms, 0)) {
        js_throw_out_of_memory();
        scope_report_uncaught();
    }
}

static void on_turn(rondo_hook *turn)
{
    (void)turn;
    uint64_t now_ns = page_now_ns();
    if (!scheduler.has_started)
        rendering_start(now_ns);
    scheduler.has_started = true;
    if (!run_next(now_ns))
        rest_until(MIN(queues_next_deadline_ns(), idle_next_period_ns(now_ns)));
}

void scheduler_wake(void)
{
    /* It fails only once the handle is closing. */
    (void)rondo_hook_start(&scheduler.turn, on_turn);
}

static int open_scheduler(rondo_loop *loop)
{
    int status = rondo_hook_init(loop, &scheduler.turn, RONDO_PHASE_IDLE);
    if (status)
        return status;
    rondo_hide(&scheduler.turn.handle);
    rondo_timer_init(loop, &scheduler.alarm);
    rondo_hide(&scheduler.alarm.handle);
    page_tasks_open();
    queues_open();
    scheduler_wake();
    return 0;
}

static void close_scheduler(void)
{
    rondo_close(&scheduler.turn.handle, NULL);
    rondo_close(&scheduler.alarm.handle, NULL);
    queues_close();
    page_tasks_close();
}

const page_rules browser_rules = {open_scheduler, close_scheduler};
