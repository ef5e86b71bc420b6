/* Timers. They fire by deadline, then in the order they were started. */
#ifndef RONDO_TIMER_H
#define RONDO_TIMER_H

#include <rondo/loop.h>

RONDO_API_BEGIN

typedef struct rondo_timer rondo_timer;
typedef void rondo_timer_fn(rondo_timer *timer);

struct rondo_timer {
    rondo_handle handle;
    /* private */
    rondo_timer_fn *on_fire;
    uint64_t repeat_ms;
    rondo_link run;
    size_t heap_index;
};

void rondo_timer_init(rondo_loop *loop, rondo_timer *timer);
/*
 * Starts or restarts it, counting from rondo_loop_now_ms. With a `repeat_ms` other than 0 it is
 * restarted before each callback. A timer started in the timers phase waits for the next one.
 */
int rondo_timer_start(rondo_timer *timer, rondo_timer_fn *on_fire, uint64_t delay_ms,
                      uint64_t repeat_ms);
void rondo_timer_stop(rondo_timer *timer);

RONDO_API_END

#endif
