/* What the loop's tests share: a fresh loop for each, and a log of what ran. */
#ifndef RONDO_TEST_FIXTURE_H
#define RONDO_TEST_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <errno.h>
#include <rondo/rondo.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static rondo_loop *loop;
static char run_log[4096];

#define assert_ok(call) assert_int_equal(call, 0)
#define assert_log(text) assert_string_equal(run_log, text)
#define LOOP_TEST(name) cmocka_unit_test_setup_teardown(name, open_loop, close_loop)
#define TEST(name) static void name(__attribute__((unused)) void **state)

static inline void note(const char *word)
{
    size_t used = strlen(run_log);
    snprintf(run_log + used, sizeof run_log - used, "%s%s", used ? " " : "", word);
}

/* Most tests keep a handle's word for the log in its `data`. */
static inline void note_handle(rondo_handle *handle)
{
    note(handle->source.data);
}

static inline int open_loop(__attribute__((unused)) void **state)
{
    run_log[0] = '\0';
    return rondo_loop_create(&loop);
}

static inline void close_if_handle(rondo_source *source, __attribute__((unused)) void *data)
{
    if (rondo_source_is_handle(source))
        rondo_close((rondo_handle *)source, NULL);
}

/* Handles are static in the tests, so that they are still there for this. */
static inline int close_loop(__attribute__((unused)) void **state)
{
    rondo_loop_set_observer(loop, NULL);
    rondo_loop_walk(loop, close_if_handle, NULL);
    return rondo_loop_run(loop, RONDO_RUN_DEFAULT) || rondo_loop_destroy(loop);
}

static inline void note_timer(rondo_timer *timer)
{
    note_handle(&timer->handle);
}

static inline void note_hook(rondo_hook *hook)
{
    note_handle(&hook->handle);
}

static inline void start_timer(rondo_timer *timer, char *word, rondo_timer_fn *on_fire,
                               uint64_t delay_ms)
{
    rondo_timer_init(loop, timer);
    timer->handle.source.data = word;
    assert_ok(rondo_timer_start(timer, on_fire, delay_ms, 0));
}

static inline void start_hook(rondo_hook *hook, char *word, rondo_phase phase,
                              rondo_hook_fn *on_turn)
{
    assert_ok(rondo_hook_init(loop, hook, phase));
    hook->handle.source.data = word;
    assert_ok(rondo_hook_start(hook, on_turn));
}

/* A clock that skips every wait for a timer, so that no test depends on the machine's speed. */
static uint64_t fake_ns;

static inline uint64_t fake_now(__attribute__((unused)) void *data)
{
    return fake_ns;
}

static inline void fake_sleep(__attribute__((unused)) void *data, uint64_t duration_ns)
{
    fake_ns += duration_ns;
}

static inline int fake_wait(void *data, rondo_loop *waiting, int timeout_ms)
{
    int count = rondo_loop_collect(waiting, timeout_ms < 0 ? -1 : 0);
    if (count == 0 && timeout_ms > 0)
        fake_sleep(data, timeout_ms * UINT64_C(1000000));
    return count;
}

static inline void use_fake_clock(void)
{
    fake_ns = 0;
    rondo_loop_set_clock(loop, &(rondo_clock){NULL, fake_now, fake_wait, fake_sleep});
}

#endif
