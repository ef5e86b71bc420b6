/* Once each kind of traffic has begun, a turn allocates nothing. */
#include "../loop/fixture.h"
#include "failing_calls.h"

#define UNUSED __attribute__((unused))

enum { TIMER_COUNT = 100, WORK_COUNT = 8, WARM_UP_ROUNDS = 2, ROUNDS = 500 };
enum { REPEATS, RESTARTS, READS, WRITES, WAKE_UPS, WORKS, KIND_COUNT };

static rondo_timer timers[TIMER_COUNT];
static rondo_stream ends[2];
static rondo_wakeup wakeup;
static rondo_work works[WORK_COUNT];
static long counts[KIND_COUNT];
static bool is_over;

static void on_repeat(UNUSED rondo_timer *timer)
{
    counts[REPEATS]++;
}

static void restart(rondo_timer *timer)
{
    assert_ok(rondo_timer_start(timer, restart, counts[RESTARTS]++ % 7, 0));
}

static void write_again(rondo_stream_request *request, int status)
{
    static struct iovec part;
    if (is_over)
        return;
    assert_ok(status);
    counts[WRITES]++;
    part = (struct iovec){"ping", 4};
    assert_ok(rondo_stream_write(&ends[0], request, &part, 1, write_again));
}

static void on_read(UNUSED rondo_stream *stream, ssize_t size)
{
    assert_true(size > 0);
    counts[READS]++;
}

static void wake_again(rondo_wakeup *woken)
{
    counts[WAKE_UPS]++;
    rondo_wakeup_send(woken);
}

static bool do_nothing(UNUSED rondo_work *work)
{
    return false;
}

static void submit_again(rondo_work *work, UNUSED int status)
{
    counts[WORKS]++;
    if (!is_over)
        assert_ok(rondo_work_submit(loop, work, NULL, do_nothing, submit_again));
}

static void begin_traffic(void)
{
    static rondo_stream_request write;
    static char buffer[256];
    int fds[2];
    for (int i = 0; i < TIMER_COUNT; i++)
        start_timer(&timers[i], NULL, restart, i);
    assert_ok(rondo_timer_start(&timers[0], on_repeat, 1, 1));
    assert_ok(socketpair(AF_UNIX, SOCK_STREAM, 0, fds));
    for (int i = 0; i < 2; i++) {
        rondo_stream_init(loop, &ends[i]);
        assert_ok(rondo_stream_open(&ends[i], fds[i]));
    }
    assert_ok(rondo_stream_read_start(&ends[1], buffer, sizeof buffer, on_read));
    write_again(&write, 0);
    rondo_wakeup_init(loop, &wakeup, wake_again);
    rondo_wakeup_send(&wakeup);
    for (int i = 0; i < WORK_COUNT; i++)
        submit_again(&works[i], 0);
}

static void run_until_each_kind_has_had(long count)
{
    memset(counts, 0, sizeof counts);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        for (; counts[kind] < count; fake_ns += 1000000)
            assert_int_equal(rondo_loop_run(loop, RONDO_RUN_ONCE), 1);
}

TEST(a_steady_turn_allocates_nothing)
{
    use_fake_clock();
    begin_traffic();
    run_until_each_kind_has_had(WARM_UP_ROUNDS);
    long before = allocation_count();
    run_until_each_kind_has_had(ROUNDS);
    is_over = true;
    assert_true(before > 0);
    assert_int_equal(allocation_count(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {LOOP_TEST(a_steady_turn_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
