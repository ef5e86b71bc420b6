#include "scenarios.h"

#include <rondo/rondo.h>

#include <pthread.h>

static size_t left;
static char buffer[65536];

static rondo_loop *new_loop(void)
{
    rondo_loop *loop = NULL;
    require(rondo_loop_create(&loop) == 0, "a loop");
    return loop;
}

static void *run(void *loop)
{
    require(rondo_loop_run(loop, RONDO_RUN_DEFAULT) >= 0, "the run");
    return NULL;
}

static void on_timer(rondo_timer *timer)
{
    (void)timer;
    left--;
}

static void timers(void)
{
    rondo_loop *loop = new_loop();
    rondo_timer *all = allocate(left = TIMER_COUNT, sizeof *all);
    for (size_t i = 0; i < TIMER_COUNT; i++) {
        rondo_timer_init(loop, &all[i]);
        require(rondo_timer_start(&all[i], on_timer, delay_of_timer(i), 0) == 0, "a timer");
    }
    run(loop);
    require(left == 0, "firing");
}

static void on_idle(rondo_hook *hook)
{
    if (--left == 0)
        rondo_hook_stop(hook);
}

static void turns(void)
{
    rondo_loop *loop = new_loop();
    static rondo_hook idle;
    left = TURN_COUNT;
    require(rondo_hook_init(loop, &idle, RONDO_PHASE_IDLE) == 0 &&
                rondo_hook_start(&idle, on_idle) == 0,
            "a hook");
    run(loop);
}

static void on_read(rondo_stream *stream, ssize_t size)
{
    require(size > 0 && rondo_stream_try_write(stream, &(struct iovec){buffer, size}, 1) == size,
            "an echo");
    if (--left == 0)
        rondo_loop_stop(stream->handle.source.loop);
}

static void echo(sockets all)
{
    rondo_loop *loop = new_loop();
    rondo_stream *streams = allocate(all.count, sizeof *streams);
    left = MESSAGE_COUNT;
    for (size_t i = 0; i < all.count; i++) {
        rondo_stream_init(loop, &streams[i]);
        require(rondo_stream_open(&streams[i], all.fds[i]) == 0 &&
                    rondo_stream_read_start(&streams[i], buffer, sizeof buffer, on_read) == 0,
                "a stream");
    }
    run(loop);
}

static rondo_wakeup ends[2];
static size_t woken[2];

static void on_wake(rondo_wakeup *wakeup)
{
    size_t side = wakeup - ends;
    bool is_last = ++woken[side] == WAKE_COUNT;
    if (!is_last || side == 0)
        rondo_wakeup_send(&ends[!side]);
    if (is_last)
        rondo_loop_stop(wakeup->handle.source.loop);
}

static void wake_ups(void)
{
    rondo_loop *loops[] = {new_loop(), new_loop()};
    for (size_t side = 0; side < 2; side++)
        rondo_wakeup_init(loops[side], &ends[side], on_wake);
    pthread_t thread;
    require(pthread_create(&thread, NULL, run, loops[1]) == 0, "a thread");
    rondo_wakeup_send(&ends[0]);
    run(loops[0]);
    pthread_join(thread, NULL);
}

static bool do_nothing(rondo_work *work)
{
    (void)work;
    return false;
}

static void submit_next(rondo_work *work, int status)
{
    require(status == 0, "a job");
    if (left == 0)
        return;
    left--;
    require(rondo_work_submit(work->source.loop, work, "job", do_nothing, submit_next) == 0,
            "a job");
}

static void jobs(void)
{
    rondo_loop *loop = new_loop();
    static rondo_work all[JOBS_IN_FLIGHT];
    left = JOB_COUNT;
    for (size_t i = 0; i < JOBS_IN_FLIGHT; i++) {
        all[i].source.loop = loop;
        submit_next(&all[i], 0);
    }
    run(loop);
}

const library on_rondo = {timers, turns, echo, wake_ups, jobs};
