/*
 * What rondo's own runtime needs of the loop, beyond the public headers. It is not installed, the
 * installed libraries do not export it, and any release may change it.
 */
#ifndef RONDO_LOOP_EMBEDDING_H
#define RONDO_LOOP_EMBEDDING_H

#include <rondo/rondo.h>

typedef enum {
    /* libuv's from 1.45, and the default: timers end a turn, and pending runs again after poll. */
    RONDO_TIMERS_LAST,
    /* libuv's before that. If the time is read, a timer that falls due meanwhile runs too. */
    RONDO_TIMERS_FIRST
} rondo_turn_order;

void rondo_loop_set_turn_order(rondo_loop *loop, rondo_turn_order order);

/* Blocks the thread by the loop's clock. No callback runs. */
void rondo_loop_sleep(rondo_loop *loop, uint64_t duration_ns);

/*
 * For a clock's `wait`: whether rondo_loop_collect found plumbing that is worth a turn: a hidden
 * wake-up, or an event of a hidden handle that keeps the loop alive.
 */
bool rondo_loop_has_hidden_event(rondo_loop *loop);
/* The rest that it found, with finished work and sent wake-ups in place of "wake-ups". */
void rondo_loop_walk_ready(rondo_loop *loop, void (*visit)(rondo_source *source, void *data),
                           void *data);

/*
 * It is asked before each rondo_stream_try_write that could send, and returns how many bytes it has
 * taken, or -1 to leave them to the kernel. If it takes too few, the stream is full until a poll.
 */
typedef ssize_t rondo_write_taker(rondo_stream *stream, const struct iovec *parts, size_t count);
void rondo_loop_set_write_taker(rondo_loop *loop, rondo_write_taker *takes_write);

/* NULL for another kind of source. */
rondo_stream *rondo_source_as_stream(rondo_source *source);
rondo_work *rondo_source_as_work(rondo_source *source);

/* How many threads the pool may have; 0 until that is set, or the first request. */
size_t rondo_work_pool_size(const rondo_loop *loop);
/* How many requests wait for a thread or are running on one. */
size_t rondo_work_in_flight(rondo_loop *loop);
/* Runs the steps that the chooser picks, as each poll does first. No callback runs. */
int rondo_work_step_as_chosen(rondo_loop *loop);
/* The same, but a request that `is_resting` takes no step, and leaves its thread to the next. */
int rondo_work_step_unless(rondo_loop *loop, bool (*is_resting)(rondo_work *work));
/* Whether work is queued while no thread is up, as when the one it woke waits for a processor. */
bool rondo_work_is_stalled(rondo_loop *loop);

/*
 * Marks a new handle as plumbing, before it is started. It takes no rank, the chooser, the observer
 * and rondo_loop_walk pass over it, and a loop that is not sleeping polls it once a millisecond.
 */
void rondo_hide(rondo_handle *handle);

/*
 * ---- Sources of your own ----
 * A layer that runs many callbacks from one hidden handle can put each through the seams. Such a
 * source has a cause, but does not itself keep the loop alive, and rondo_loop_walk omits it.
 */

void rondo_source_begin(rondo_loop *loop, rondo_source *source, const char *name);
bool rondo_source_is_own(const rondo_source *source);
/* What rondo_source_keeps_alive answers. */
void rondo_source_set_keeps_alive(rondo_source *source, bool keeps_alive);
void rondo_source_queue(rondo_source *source, int phase);
/* Its callback stands between these two. */
void rondo_source_enter(rondo_source *source);
void rondo_loop_leave(rondo_loop *loop);
void rondo_source_end(rondo_source *source);

#endif
