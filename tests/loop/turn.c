/* The phases of a turn, the run modes, and when a loop is alive. */
#include "fixture.h"

static rondo_timer timer, other_timer;
static rondo_hook hooks[3];
static rondo_watcher watcher;

static void note_and_close_timer(rondo_watcher *ready, int events)
{
    assert_int_equal(events, RONDO_WRITABLE);
    note("poll");
    rondo_close(&ready->handle, NULL);
    rondo_close(&other_timer.handle, note_handle);
}

TEST(phases_run_in_order)
{
    int fds[2];
    assert_ok(pipe(fds));
    start_timer(&timer, "timers", note_timer, 0);
    start_timer(&other_timer, "close", note_timer, 100000);
    start_hook(&hooks[0], "check", RONDO_PHASE_CHECK, note_hook);
    start_hook(&hooks[1], "prepare", RONDO_PHASE_PREPARE, note_hook);
    start_hook(&hooks[2], "idle", RONDO_PHASE_IDLE, note_hook);
    assert_ok(rondo_watcher_init(loop, &watcher, fds[1]));
    assert_ok(rondo_watcher_start(&watcher, note_and_close_timer, RONDO_WRITABLE));

    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_ONCE), 1);
    assert_log("idle prepare poll check close timers");
}

static void note_and_stop_loop(rondo_hook *hook)
{
    note_hook(hook);
    rondo_loop_stop(loop);
}

TEST(due_timers_come_before_the_first_turn_and_stop_ends_the_run)
{
    start_hook(&hooks[0], "idle", RONDO_PHASE_IDLE, note_and_stop_loop);
    start_hook(&hooks[1], "check", RONDO_PHASE_CHECK, note_hook);
    start_timer(&timer, "timer", note_timer, 0);
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_DEFAULT), 1);
    assert_log("timer idle check");
}

static void swap_hooks(rondo_hook *hook)
{
    note_hook(hook);
    rondo_hook_stop(hook);
    rondo_hook_stop(&hooks[0]);
    start_hook(&hooks[2], "new", RONDO_PHASE_IDLE, note_hook);
}

TEST(hooks_run_a_snapshot_last_started_first)
{
    start_hook(&hooks[0], "stopped", RONDO_PHASE_IDLE, note_hook);
    start_hook(&hooks[1], "last", RONDO_PHASE_IDLE, swap_hooks);
    rondo_loop_run(loop, RONDO_RUN_NO_WAIT);
    assert_log("last");
    rondo_loop_run(loop, RONDO_RUN_NO_WAIT);
    assert_log("last new");
}

static void close_another(rondo_handle *handle)
{
    note_handle(handle);
    rondo_close(&hooks[0].handle, note_handle);
}

TEST(closing_runs_last_first_and_a_close_inside_it_waits)
{
    start_timer(&timer, "first", note_timer, 0);
    start_timer(&other_timer, "second", note_timer, 0);
    start_hook(&hooks[0], "inner", RONDO_PHASE_CHECK, note_hook);
    rondo_hook_stop(&hooks[0]);
    rondo_close(&timer.handle, note_handle);
    rondo_close(&other_timer.handle, close_another);
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_ONCE), 1);
    assert_log("second first");
    assert_ok(rondo_loop_run(loop, RONDO_RUN_ONCE));
    assert_log("second first inner");
}

TEST(an_unreferenced_handle_runs_only_while_something_else_lives)
{
    use_fake_clock();
    start_timer(&timer, "unref", note_timer, 0);
    rondo_unref(&timer.handle);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("");

    start_timer(&other_timer, "ref", note_timer, 5);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("unref ref");
}

TEST(once_sleeps_and_no_wait_does_not)
{
    use_fake_clock();
    start_timer(&timer, "timer", note_timer, 1000);
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_NO_WAIT), 1);
    assert_int_equal(rondo_loop_now_ms(loop), 0);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_ONCE));
    assert_int_equal(rondo_loop_idle_ns(loop), 1000 * 1000000);
    assert_log("timer");
}

static void run_inside(rondo_timer *fired)
{
    note_timer(fired);
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_ONCE), -EDEADLK);
}

TEST(misuse_is_refused)
{
    start_timer(&timer, "timer", run_inside, 0);
    assert_int_equal(rondo_loop_destroy(loop), -EBUSY);
    assert_int_equal(rondo_hook_init(loop, &hooks[0], RONDO_PHASE_POLL), -EINVAL);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("timer");
    rondo_close(&timer.handle, NULL);
    assert_int_equal(rondo_timer_start(&timer, note_timer, 0, 0), -EINVAL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(phases_run_in_order),
        LOOP_TEST(due_timers_come_before_the_first_turn_and_stop_ends_the_run),
        LOOP_TEST(hooks_run_a_snapshot_last_started_first),
        LOOP_TEST(closing_runs_last_first_and_a_close_inside_it_waits),
        LOOP_TEST(an_unreferenced_handle_runs_only_while_something_else_lives),
        LOOP_TEST(once_sleeps_and_no_wait_does_not),
        LOOP_TEST(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
