#include "fixture.h"

#include <sys/resource.h>

static rondo_watcher watchers[2];
static int fds[2][2];

static void watch_pipe(int index, rondo_watcher_fn *on_ready)
{
    assert_ok(pipe(fds[index]));
    assert_ok(rondo_watcher_init(loop, &watchers[index], fds[index][0]));
    assert_ok(rondo_watcher_start(&watchers[index], on_ready, RONDO_READABLE));
}

static void close_both(rondo_watcher *watcher, int events)
{
    (void)watcher;
    assert_int_equal(events, RONDO_READABLE);
    note("ready");
    rondo_close(&watchers[0].handle, NULL);
    rondo_close(&watchers[1].handle, NULL);
}

TEST(an_event_is_dropped_if_its_watcher_was_closed_earlier_in_the_batch)
{
    for (int i = 0; i < 2; i++) {
        watch_pipe(i, close_both);
        assert_int_equal(write(fds[i][1], "x", 1), 1);
    }
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("ready");
}

static void note_outcome(rondo_watcher *watcher, int events)
{
    note(events == -EBADF ? "refused" : events == RONDO_READABLE ? "readable" : "other");
    if (events > 0)
        rondo_watcher_stop(watcher);
}

TEST(a_hang_up_shows_as_readable)
{
    watch_pipe(0, note_outcome);
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_NO_WAIT), 1);
    assert_log("");
    assert_ok(close(fds[0][1]));
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("readable");
}

TEST(a_descriptor_that_the_kernel_refuses_stops_its_watcher)
{
    watch_pipe(0, note_outcome);
    assert_ok(close(fds[0][0]));
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("refused");
}

TEST(a_regular_file_cannot_be_watched)
{
    FILE *file = tmpfile();
    assert_non_null(file);
    assert_int_equal(rondo_watcher_init(loop, &watchers[0], fileno(file)), -EPERM);
    assert_ok(fclose(file));
}

static void count_call(rondo_watcher *watcher, __attribute__((unused)) int events)
{
    ++*(int *)watcher->handle.source.data;
}

TEST(none_starves_when_more_are_ready_than_a_batch_holds)
{
    enum { COUNT = 1100, FD_LIMIT = 2 * COUNT };
    static rondo_watcher many[COUNT];
    static int copies[COUNT], calls[COUNT];
    struct rlimit limit;
    assert_ok(getrlimit(RLIMIT_NOFILE, &limit));
    limit.rlim_cur = FD_LIMIT;
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0)
        skip();
    assert_ok(pipe(fds[0]));
    assert_int_equal(write(fds[0][1], "x", 1), 1);
    for (int i = 0; i < COUNT; i++) {
        copies[i] = dup(fds[0][0]);
        assert_ok(rondo_watcher_init(loop, &many[i], copies[i]));
        many[i].handle.source.data = &calls[i];
        assert_ok(rondo_watcher_start(&many[i], count_call, RONDO_READABLE));
    }
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_NO_WAIT), 1);
    for (int i = 0; i < COUNT; i++) {
        assert_true(calls[i] > 0);
        rondo_close(&many[i].handle, NULL);
        assert_ok(close(copies[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(an_event_is_dropped_if_its_watcher_was_closed_earlier_in_the_batch),
        LOOP_TEST(a_hang_up_shows_as_readable),
        LOOP_TEST(a_descriptor_that_the_kernel_refuses_stops_its_watcher),
        LOOP_TEST(a_regular_file_cannot_be_watched),
        LOOP_TEST(none_starves_when_more_are_ready_than_a_batch_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
