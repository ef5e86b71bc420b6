#include "fixture.h"

enum { MANY = 2000 };

static rondo_timer timers[MANY];
static rondo_hook hook;
static int fired_count;

static uint64_t delay_of(size_t index)
{
    return index * 7919 % 97;
}

static void check_order(rondo_timer *timer)
{
    static size_t previous;
    size_t index = timer - timers;
    assert_int_not_equal(index % 3, 0);
    assert_int_equal(rondo_loop_now_ms(loop), delay_of(index));
    if (fired_count++ > 0 && delay_of(index) == delay_of(previous))
        assert_true(index > previous);
    previous = index;
}

TEST(timers_fire_by_deadline_then_by_start)
{
    use_fake_clock();
    for (size_t i = 0; i < MANY; i++)
        start_timer(&timers[i], NULL, check_order, delay_of(i));
    for (size_t i = 0; i < MANY; i += 3)
        rondo_timer_stop(&timers[i]);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_int_equal(fired_count, MANY - (MANY + 2) / 3);
}

static void restart_at_once(rondo_timer *timer)
{
    note_timer(timer);
    assert_ok(rondo_timer_start(timer, restart_at_once, 0, 0));
}

TEST(a_timer_set_by_a_timer_waits_a_turn)
{
    start_timer(&timers[0], "timer", restart_at_once, 0);
    start_hook(&hook, "check", RONDO_PHASE_CHECK, note_hook);
    rondo_loop_run(loop, RONDO_RUN_ONCE);
    rondo_loop_run(loop, RONDO_RUN_ONCE);
    assert_log("check timer check timer");
}

static void stop_at_25(rondo_timer *timer)
{
    note("beat");
    assert_true(rondo_is_active(&timer->handle));
    if (rondo_loop_now_ms(loop) == 25)
        rondo_timer_stop(timer);
}

TEST(a_repeating_timer_is_restarted_before_its_callback)
{
    use_fake_clock();
    rondo_timer_init(loop, &timers[0]);
    assert_ok(rondo_timer_start(&timers[0], stop_at_25, 5, 10));
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("beat beat beat");
}

TEST(a_real_timer_is_never_early_and_a_huge_delay_does_not_wrap)
{
    uint64_t start_ms = rondo_loop_update_time(loop);
    start_timer(&timers[0], "soon", note_timer, 20);
    start_timer(&timers[1], "never", note_timer, UINT64_MAX);
    rondo_unref(&timers[1].handle);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_true(rondo_loop_update_time(loop) >= start_ms + 20);
    assert_log("soon");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(timers_fire_by_deadline_then_by_start),
        LOOP_TEST(a_timer_set_by_a_timer_waits_a_turn),
        LOOP_TEST(a_repeating_timer_is_restarted_before_its_callback),
        LOOP_TEST(a_real_timer_is_never_early_and_a_huge_delay_does_not_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
