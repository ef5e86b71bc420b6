/* The clock, the chooser and the observer. */
#include "fixture.h"
#include "loop/embedding.h"

#include <stdlib.h>

static rondo_timer timers[3];
static rondo_work work[3];
static rondo_watcher watchers[2];

TEST(a_clock_can_skip_an_hour)
{
    use_fake_clock();
    start_timer(&timers[0], "hour", note_timer, 3600000);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("hour");
    assert_int_equal(rondo_loop_now_ms(loop), 3600000);
}

static bool take_two_steps(rondo_work *job)
{
    note(job->source.name);
    job->source.data = job->source.data ? NULL : job;
    return job->source.data != NULL;
}

static void note_done(rondo_work *job, int status)
{
    assert_ok(status);
    note(job == &work[0] ? "A" : job == &work[1] ? "B" : "C");
}

static void submit(int count)
{
    static const char *const names[] = {"a", "b", "c"};
    for (int i = 0; i < count; i++)
        assert_ok(rondo_work_submit(loop, &work[i], names[i], take_two_steps, note_done));
}

static rondo_work *take_turns(void *data, rondo_work *const *started, size_t count)
{
    size_t *turn = data;
    return started[(*turn)++ % count];
}

TEST(a_chooser_interleaves_the_steps_of_as_many_requests_as_the_pool_has_threads)
{
    static size_t turn = 1;
    assert_ok(setenv("UV_THREADPOOL_SIZE", "2", 1));
    rondo_loop_set_chooser(loop, &(rondo_chooser){.data = &turn, .next_step = take_turns});
    submit(3);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("b a b a c c B A C");
}

static rondo_work *take_first(void *data, rondo_work *const *started, size_t count)
{
    (void)data, (void)count;
    return started[0];
}

static size_t only_the_last(void *data, rondo_ready *ready, size_t count)
{
    (void)data;
    rondo_ready first = ready[0];
    ready[0] = ready[count - 1];
    ready[count - 1] = first;
    return 1;
}

TEST(a_chooser_reorders_and_holds_completions)
{
    rondo_loop_set_chooser(loop, &(rondo_chooser){.next_step = take_first, .order = only_the_last});
    submit(2);
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_ONCE), 1);
    assert_log("a a b b B");
    assert_ok(rondo_loop_run(loop, RONDO_RUN_ONCE));
    assert_log("a a b b B A");
}

static void note_watcher(rondo_watcher *watcher, int events)
{
    (void)events;
    note_handle(&watcher->handle);
    rondo_watcher_stop(watcher);
}

static bool wait_for_both(void *data, const rondo_ready *ready, size_t count)
{
    (void)ready;
    if (count < 2)
        assert_int_equal(write(*(int *)data, "x", 1), 1);
    return count < 2;
}

TEST(a_chooser_waits_for_a_descriptor_and_holds_another)
{
    static int fds[2];
    assert_ok(pipe(fds));
    for (int i = 0; i < 2; i++) {
        assert_ok(rondo_watcher_init(loop, &watchers[i], fds[i]));
        watchers[i].handle.source.data = i == 0 ? "late" : "early";
        assert_ok(
            rondo_watcher_start(&watchers[i], note_watcher, i ? RONDO_WRITABLE : RONDO_READABLE));
    }
    rondo_chooser chooser = {.data = &fds[1], .order = only_the_last, .must_wait = wait_for_both};
    rondo_loop_set_chooser(loop, &chooser);
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_ONCE), 1);
    assert_log("late");
    rondo_loop_set_chooser(loop, NULL);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_ONCE));
    assert_log("late early");
}

static uint64_t stall_first_timer(void *data, rondo_source *source)
{
    (void)data;
    return source == &timers[0].handle.source ? 50000000 : 0;
}

TEST(a_stall_moves_the_clock)
{
    use_fake_clock();
    rondo_loop_set_chooser(loop, &(rondo_chooser){.stall_ns = stall_first_timer});
    start_timer(&timers[0], "stalled", note_timer, 1);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_int_equal(rondo_loop_update_time(loop), 51);
}

static void note_notice(void *data, rondo_notice notice, rondo_source *source, int64_t value)
{
    static const char *const notices[] = {"turn",    "",       "sleep", "wake",  "made",
                                          "changed", "queued", "enter", "leave", "ended"};
    static const char *const phases[] = {"timers", "pending", "idle", "prepare",
                                         "poll",   "check",   "close"};
    (void)data, (void)source;
    note(notice == RONDO_NOTICE_PHASE ? phases[value] : notices[notice]);
}

TEST(an_observer_sees_the_whole_life_of_a_handle)
{
    use_fake_clock();
    rondo_loop_set_observer(loop, &(rondo_observer){NULL, note_notice});
    start_timer(&timers[0], "FIRED", note_timer, 5);
    rondo_loop_run(loop, RONDO_RUN_ONCE);
    rondo_close(&timers[0].handle, NULL);
    rondo_loop_run(loop, RONDO_RUN_ONCE);
    assert_log("made changed turn pending idle prepare poll sleep wake check close "
               "timers queued changed enter FIRED leave changed queued "
               "turn pending idle prepare poll sleep wake check close enter ended leave timers");
}

static void begin_child(rondo_timer *timer)
{
    if (timer == &timers[0])
        rondo_timer_init(loop, &timers[2]);
}

static rondo_cause cause_of_child(uint64_t parent_delay_ms)
{
    assert_ok(close_loop(NULL) || open_loop(NULL));
    use_fake_clock();
    start_timer(&timers[0], NULL, begin_child, parent_delay_ms);
    start_timer(&timers[1], NULL, begin_child, 5);
    assert_int_equal(timers[1].handle.source.cause.rank, 1);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    return timers[2].handle.source.cause;
}

TEST(a_cause_does_not_depend_on_what_else_ran_first)
{
    rondo_cause early = cause_of_child(1), late = cause_of_child(9);
    assert_int_not_equal(early.callback, 0);
    assert_int_equal(early.callback, late.callback);
    assert_int_equal(early.rank, late.rank);
}

TEST(a_source_of_ones_own_goes_through_the_seams)
{
    rondo_source own;
    rondo_loop_set_observer(loop, &(rondo_observer){NULL, note_notice});
    rondo_source_begin(loop, &own, "own");
    assert_false(rondo_loop_is_alive(loop));
    rondo_source_set_keeps_alive(&own, false);
    rondo_source_queue(&own, RONDO_PHASE_CHECK);
    rondo_source_enter(&own);
    rondo_source_end(&own);
    rondo_timer_init(loop, &timers[0]);
    rondo_loop_leave(loop);
    assert_log("made changed queued enter ended made leave");
    assert_int_not_equal(timers[0].handle.source.cause.callback, own.cause.callback);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(a_clock_can_skip_an_hour),
        LOOP_TEST(a_chooser_interleaves_the_steps_of_as_many_requests_as_the_pool_has_threads),
        LOOP_TEST(a_chooser_reorders_and_holds_completions),
        LOOP_TEST(a_chooser_waits_for_a_descriptor_and_holds_another),
        LOOP_TEST(a_stall_moves_the_clock),
        LOOP_TEST(an_observer_sees_the_whole_life_of_a_handle),
        LOOP_TEST(a_cause_does_not_depend_on_what_else_ran_first),
        LOOP_TEST(a_source_of_ones_own_goes_through_the_seams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
