/* Wake-ups and the pool. */
#include "fixture.h"
#include "loop/embedding.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { ROUND_TRIPS = 5000, JOBS = 1000 };

static rondo_wakeup wakeups[2];
static rondo_work work[JOBS];
static sem_t started, gate;
static int count;

static void note_wakeup(rondo_wakeup *wakeup)
{
    note_handle(&wakeup->handle);
}

TEST(sends_are_merged_and_run_in_creation_order)
{
    for (int i = 0; i < 2; i++) {
        rondo_wakeup_init(loop, &wakeups[i], note_wakeup);
        wakeups[i].handle.source.data = i == 0 ? "older" : "newer";
    }
    rondo_wakeup_send(&wakeups[1]);
    rondo_wakeup_send(&wakeups[0]);
    rondo_wakeup_send(&wakeups[1]);
    rondo_loop_run(loop, RONDO_RUN_ONCE);
    rondo_loop_run(loop, RONDO_RUN_NO_WAIT);
    assert_log("older newer");
}

static void *send_and_wait(void *unused)
{
    for (int i = 0; i < ROUND_TRIPS; i++) {
        rondo_wakeup_send(&wakeups[0]);
        sem_wait(&gate);
    }
    return unused;
}

static void answer(rondo_wakeup *wakeup)
{
    if (++count == ROUND_TRIPS)
        rondo_close(&wakeup->handle, NULL);
    sem_post(&gate);
}

/* A lost one would hang this. */
TEST(no_wakeup_is_lost_as_the_loop_falls_asleep)
{
    pthread_t thread;
    count = 0;
    assert_ok(sem_init(&gate, 0, 0));
    rondo_wakeup_init(loop, &wakeups[0], answer);
    assert_ok(pthread_create(&thread, NULL, send_and_wait, NULL));
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_ok(pthread_join(thread, NULL));
    assert_int_equal(count, ROUND_TRIPS);
}

static atomic_int steps[JOBS];

static bool take_three_steps(rondo_work *job)
{
    return ++steps[job - work] < 3;
}

static void count_done(rondo_work *job, int status)
{
    assert_ok(status);
    assert_int_equal(steps[job - work], 3);
    count++;
}

TEST(all_work_runs_every_step_and_keeps_the_loop_alive)
{
    count = 0;
    for (int i = 0; i < JOBS; i++)
        assert_ok(rondo_work_submit(loop, &work[i], "job", take_three_steps, count_done));
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_int_equal(count, JOBS);
}

static void use_pool_of(const char *size)
{
    assert_ok(setenv("UV_THREADPOOL_SIZE", size, 1));
    assert_ok(sem_init(&started, 0, 0) || sem_init(&gate, 0, 0));
}

static bool wait_at_gate(rondo_work *job)
{
    (void)job;
    sem_post(&started);
    sem_wait(&gate);
    return false;
}

static bool do_nothing(rondo_work *job)
{
    (void)job;
    return false;
}

static void note_work(rondo_work *job, int status)
{
    note(job->source.name);
    if (status == -ECANCELED)
        note("(cancelled)");
}

TEST(the_size_of_the_pool_can_be_set_until_the_first_request)
{
    use_pool_of("3");
    assert_int_equal(rondo_loop_set_pool_size(loop, 0), -EINVAL);
    assert_int_equal(rondo_loop_set_pool_size(loop, 1025), -EINVAL);
    assert_ok(rondo_loop_set_pool_size(loop, 2));
    assert_ok(rondo_work_submit(loop, &work[0], "job", do_nothing, note_work));
    assert_int_equal(rondo_loop_set_pool_size(loop, 1), -EBUSY);
    assert_int_equal(rondo_work_pool_size(loop), 2);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
}

TEST(the_environment_cannot_ask_for_more_than_1024_threads)
{
    use_pool_of("5000");
    assert_ok(rondo_work_submit(loop, &work[0], "job", do_nothing, note_work));
    assert_int_equal(rondo_work_pool_size(loop), 1024);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
}

TEST(only_work_that_waits_for_a_thread_can_be_cancelled)
{
    use_pool_of("1");
    assert_ok(rondo_work_submit(loop, &work[0], "running", wait_at_gate, note_work));
    assert_ok(rondo_work_submit(loop, &work[1], "second", do_nothing, note_work));
    assert_ok(rondo_work_submit(loop, &work[2], "third", do_nothing, note_work));
    sem_wait(&started);
    assert_int_equal(rondo_work_cancel(&work[0]), -EBUSY);
    assert_ok(rondo_work_cancel(&work[2]));
    assert_int_equal(rondo_work_in_flight(loop), 2);
    sem_post(&gate);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("third (cancelled) running second");
}

TEST(slow_work_leaves_threads_for_the_rest)
{
    use_pool_of("2");
    assert_ok(rondo_work_submit_slow(loop, &work[0], "slow", wait_at_gate, note_work));
    assert_ok(rondo_work_submit_slow(loop, &work[1], "slow", wait_at_gate, note_work));
    assert_ok(rondo_work_submit(loop, &work[2], "quick", do_nothing, note_work));
    while (run_log[0] == '\0')
        rondo_loop_run(loop, RONDO_RUN_ONCE);
    assert_log("quick");
    sem_post(&gate);
    sem_post(&gate);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("quick slow slow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(sends_are_merged_and_run_in_creation_order),
        LOOP_TEST(no_wakeup_is_lost_as_the_loop_falls_asleep),
        LOOP_TEST(all_work_runs_every_step_and_keeps_the_loop_alive),
        LOOP_TEST(the_size_of_the_pool_can_be_set_until_the_first_request),
        LOOP_TEST(the_environment_cannot_ask_for_more_than_1024_threads),
        LOOP_TEST(only_work_that_waits_for_a_thread_can_be_cancelled),
        LOOP_TEST(slow_work_leaves_threads_for_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
