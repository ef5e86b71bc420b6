#include "scenarios.h"

#include <ev.h>
#include <pthread.h>
#include <sys/socket.h>

static size_t left;
static char buffer[65536];

static struct ev_loop *new_loop(void)
{
    struct ev_loop *loop = ev_loop_new(EVBACKEND_EPOLL);
    require(loop, "a loop");
    return loop;
}

static void *run(void *loop)
{
    ev_run(loop, 0);
    return NULL;
}

static void on_timer(struct ev_loop *loop, ev_timer *timer, int events)
{
    (void)loop, (void)timer, (void)events;
    left--;
}

static void timers(void)
{
    struct ev_loop *loop = new_loop();
    ev_timer *all = allocate(left = TIMER_COUNT, sizeof *all);
    for (size_t i = 0; i < TIMER_COUNT; i++) {
        ev_timer_init(&all[i], on_timer, delay_of_timer(i) / 1e3, 0);
        ev_timer_start(loop, &all[i]);
    }
    run(loop);
    require(left == 0, "firing");
}

static void on_idle(struct ev_loop *loop, ev_idle *idle, int events)
{
    (void)events;
    if (--left == 0)
        ev_idle_stop(loop, idle);
}

static void turns(void)
{
    struct ev_loop *loop = new_loop();
    static ev_idle idle;
    left = TURN_COUNT;
    ev_idle_init(&idle, on_idle);
    ev_idle_start(loop, &idle);
    run(loop);
}

static void on_readable(struct ev_loop *loop, ev_io *io, int events)
{
    (void)events;
    ssize_t size = recv(io->fd, buffer, sizeof buffer, 0);
    require(size > 0 && send(io->fd, buffer, size, MSG_NOSIGNAL) == size, "an echo");
    if (--left == 0)
        ev_break(loop, EVBREAK_ALL);
}

static void echo(sockets all)
{
    struct ev_loop *loop = new_loop();
    ev_io *watchers = allocate(all.count, sizeof *watchers);
    left = MESSAGE_COUNT;
    for (size_t i = 0; i < all.count; i++) {
        ev_io_init(&watchers[i], on_readable, all.fds[i], EV_READ);
        ev_io_start(loop, &watchers[i]);
    }
    run(loop);
}

static struct ev_loop *loops[2];
static ev_async ends[2];
static size_t woken[2];

static void on_wake(struct ev_loop *loop, ev_async *async, int events)
{
    (void)events;
    size_t side = async - ends;
    bool is_last = ++woken[side] == WAKE_COUNT;
    if (!is_last || side == 0)
        ev_async_send(loops[!side], &ends[!side]);
    if (is_last)
        ev_break(loop, EVBREAK_ALL);
}

static void wake_ups(void)
{
    for (size_t side = 0; side < 2; side++) {
        ev_async_init(&ends[side], on_wake);
        ev_async_start(loops[side] = new_loop(), &ends[side]);
    }
    pthread_t thread;
    require(pthread_create(&thread, NULL, run, loops[1]) == 0, "a thread");
    ev_async_send(loops[0], &ends[0]);
    run(loops[0]);
    pthread_join(thread, NULL);
}

const library on_libev = {timers, turns, echo, wake_ups, NULL};
