#include "scenarios.h"

#include <uv.h>

static size_t left;
static char buffer[65536];

static uv_loop_t *new_loop(void)
{
    uv_loop_t *loop = allocate(1, sizeof *loop);
    require(uv_loop_init(loop) == 0, "a loop");
    return loop;
}

static void run(void *loop)
{
    uv_run(loop, UV_RUN_DEFAULT);
}

static void on_timer(uv_timer_t *timer)
{
    (void)timer;
    left--;
}

static void timers(void)
{
    uv_loop_t *loop = new_loop();
    uv_timer_t *all = allocate(left = TIMER_COUNT, sizeof *all);
    for (size_t i = 0; i < TIMER_COUNT; i++)
        require(uv_timer_init(loop, &all[i]) == 0 &&
                    uv_timer_start(&all[i], on_timer, delay_of_timer(i), 0) == 0,
                "a timer");
    run(loop);
    require(left == 0, "firing");
}

static void on_idle(uv_idle_t *idle)
{
    if (--left == 0)
        uv_idle_stop(idle);
}

static void turns(void)
{
    uv_loop_t *loop = new_loop();
    static uv_idle_t idle;
    left = TURN_COUNT;
    require(uv_idle_init(loop, &idle) == 0 && uv_idle_start(&idle, on_idle) == 0, "a hook");
    run(loop);
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *lent)
{
    (void)handle;
    (void)wanted;
    *lent = (uv_buf_t){.base = buffer, .len = sizeof buffer};
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *read)
{
    if (size == 0)
        return;
    require(size > 0 &&
                uv_try_write(stream, &(uv_buf_t){.base = read->base, .len = size}, 1) == size,
            "an echo");
    if (--left == 0)
        uv_stop(stream->loop);
}

static void echo(sockets all)
{
    uv_loop_t *loop = new_loop();
    uv_tcp_t *streams = allocate(all.count, sizeof *streams);
    left = MESSAGE_COUNT;
    for (size_t i = 0; i < all.count; i++)
        require(uv_tcp_init(loop, &streams[i]) == 0 && uv_tcp_open(&streams[i], all.fds[i]) == 0 &&
                    uv_read_start((uv_stream_t *)&streams[i], lend_buffer, on_read) == 0,
                "a stream");
    run(loop);
}

static uv_async_t ends[2];
static size_t woken[2];

static void on_wake(uv_async_t *async)
{
    size_t side = async - ends;
    bool is_last = ++woken[side] == WAKE_COUNT;
    if (!is_last || side == 0)
        uv_async_send(&ends[!side]);
    if (is_last)
        uv_stop(async->loop);
}

static void wake_ups(void)
{
    uv_loop_t *loops[] = {new_loop(), new_loop()};
    for (size_t side = 0; side < 2; side++)
        require(uv_async_init(loops[side], &ends[side], on_wake) == 0, "a wake-up");
    uv_thread_t thread;
    require(uv_thread_create(&thread, run, loops[1]) == 0, "a thread");
    uv_async_send(&ends[0]);
    run(loops[0]);
    uv_thread_join(&thread);
}

static void do_nothing(uv_work_t *work)
{
    (void)work;
}

static void submit_next(uv_work_t *work, int status)
{
    require(status == 0, "a job");
    if (left == 0)
        return;
    left--;
    require(uv_queue_work(work->loop, work, do_nothing, submit_next) == 0, "a job");
}

static void jobs(void)
{
    uv_loop_t *loop = new_loop();
    static uv_work_t all[JOBS_IN_FLIGHT];
    left = JOB_COUNT;
    for (size_t i = 0; i < JOBS_IN_FLIGHT; i++) {
        all[i].loop = loop;
        submit_next(&all[i], 0);
    }
    run(loop);
}

const library on_libuv = {timers, turns, echo, wake_ups, jobs};
