#include "fixture.h"

#include <signal.h>

static rondo_signal listeners[3];

static void note_signal(rondo_signal *listener, int number)
{
    assert_true(number == SIGUSR1 || number == SIGUSR2);
    note_handle(&listener->handle);
}

static void listen_on(rondo_loop *owner, int index, char *word, int number)
{
    rondo_signal_init(owner, &listeners[index]);
    listeners[index].handle.source.data = word;
    assert_ok(rondo_signal_start(&listeners[index], note_signal, number));
}

TEST(every_listener_hears_every_signal_in_the_order_of_arrival)
{
    listen_on(loop, 0, "a", SIGUSR1);
    listen_on(loop, 1, "b", SIGUSR1);
    listen_on(loop, 2, "two", SIGUSR2);
    assert_ok(raise(SIGUSR2));
    assert_ok(raise(SIGUSR1));
    assert_ok(raise(SIGUSR2));
    assert_log("");
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_ONCE), 1);
    assert_log("two a b two");
}

TEST(each_loop_hears_of_a_signal_in_its_own_turn)
{
    rondo_loop *other;
    assert_ok(rondo_loop_create(&other));
    listen_on(other, 0, "other", SIGUSR1);
    listen_on(loop, 1, "own", SIGUSR1);
    assert_ok(raise(SIGUSR1));
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_ONCE), 1);
    assert_log("own");
    assert_int_equal(rondo_loop_run(other, RONDO_RUN_ONCE), 1);
    assert_log("own other");
    rondo_close(&listeners[0].handle, NULL);
    assert_ok(rondo_loop_run(other, RONDO_RUN_DEFAULT));
    assert_ok(rondo_loop_destroy(other));
}

static bool is_default(int number)
{
    struct sigaction action;
    assert_ok(sigaction(number, NULL, &action));
    return action.sa_handler == SIG_DFL;
}

TEST(the_last_listener_to_stop_restores_the_action)
{
    assert_true(signal(SIGUSR1, SIG_DFL) != SIG_ERR);
    listen_on(loop, 0, "a", SIGUSR1);
    listen_on(loop, 1, "b", SIGUSR1);
    rondo_signal_stop(&listeners[0]);
    assert_false(is_default(SIGUSR1));
    rondo_close(&listeners[1].handle, NULL);
    assert_true(is_default(SIGUSR1));
}

static void note_readable(rondo_watcher *watcher, int events)
{
    (void)events;
    note("readable");
    rondo_watcher_stop(watcher);
}

TEST(a_signal_comes_after_the_rest_of_its_batch)
{
    static rondo_watcher watcher;
    int fds[2];
    assert_ok(pipe(fds));
    listen_on(loop, 0, "signal", SIGUSR1);
    assert_ok(rondo_watcher_init(loop, &watcher, fds[0]));
    assert_ok(rondo_watcher_start(&watcher, note_readable, RONDO_READABLE));
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_NO_WAIT), 1);
    assert_ok(raise(SIGUSR1));
    assert_int_equal(write(fds[1], "x", 1), 1);
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_ONCE), 1);
    assert_log("readable signal");
}

static void raise_and_close(rondo_hook *hook)
{
    note_hook(hook);
    if (rondo_is_closing(&listeners[0].handle)) {
        rondo_hook_stop(hook);
        return;
    }
    assert_ok(raise(SIGUSR1));
    rondo_close(&listeners[0].handle, note_handle);
}

TEST(closing_waits_a_turn_for_an_undelivered_signal_and_drops_it)
{
    static rondo_hook hook;
    listen_on(loop, 0, "closed", SIGUSR1);
    start_hook(&hook, "check", RONDO_PHASE_CHECK, raise_and_close);
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_NO_WAIT), 1);
    assert_log("check");
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("check check closed");
}

TEST(a_signal_that_cannot_be_caught_is_refused)
{
    rondo_signal_init(loop, &listeners[0]);
    assert_int_equal(rondo_signal_start(&listeners[0], note_signal, SIGKILL), -EINVAL);
    assert_int_equal(rondo_signal_start(&listeners[0], note_signal, 0), -EINVAL);
    assert_int_equal(rondo_signal_start(&listeners[0], note_signal, NSIG), -EINVAL);
    assert_false(rondo_loop_is_alive(loop));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(every_listener_hears_every_signal_in_the_order_of_arrival),
        LOOP_TEST(each_loop_hears_of_a_signal_in_its_own_turn),
        LOOP_TEST(the_last_listener_to_stop_restores_the_action),
        LOOP_TEST(a_signal_comes_after_the_rest_of_its_batch),
        LOOP_TEST(closing_waits_a_turn_for_an_undelivered_signal_and_drops_it),
        LOOP_TEST(a_signal_that_cannot_be_caught_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
