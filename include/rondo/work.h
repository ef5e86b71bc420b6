/*
 * Requests that run on the loop's thread pool. They start first-in first-out and call back in the
 * poll phase, in the order they finished. The pool has UV_THREADPOOL_SIZE threads (4 by default,
 * 1024 at most), each started when it is first needed.
 */
#ifndef RONDO_WORK_H
#define RONDO_WORK_H

#include <rondo/loop.h>

typedef struct rondo_work rondo_work;
/*
 * Runs on a pool thread, and is called again for as long as it returns true. Make each step one
 * system call, so that a chooser can put other things between them.
 */
typedef bool rondo_step_fn(rondo_work *work);
/* `status` is 0 or -ECANCELED. The request may be freed or submitted again from here. */
typedef void rondo_work_fn(rondo_work *work, int status);

struct rondo_work {
    rondo_source source;
    /* For an observer, from when the request is queued in the poll phase: real time, since the
     * pool's threads do not ask the loop's clock. All are 0 if it ran on none. */
    uint64_t started_ns, finished_ns;
    uint64_t busy_ns; /* the time between those, less any in which its thread had no processor */
    unsigned thread;  /* from 1 */
    /* private */
    rondo_step_fn *step;
    rondo_work_fn *on_done;
    rondo_link link;
    int state;
    bool slow, is_timed;
};

/* `name` must outlive the request. */
int rondo_work_submit(rondo_loop *loop, rondo_work *work, const char *name, rondo_step_fn *step,
                      rondo_work_fn *on_done);
/* For work that may wait long on something outside: it gets half of the threads at most. */
int rondo_work_submit_slow(rondo_loop *loop, rondo_work *work, const char *name,
                           rondo_step_fn *step, rondo_work_fn *on_done);
/* -EBUSY once it has started. Otherwise its callback follows, with -ECANCELED. */
int rondo_work_cancel(rondo_work *work);

/* NULL for another kind of source. */
rondo_work *rondo_source_as_work(rondo_source *source);

/* How many threads the pool may have; 0 before the first request. */
size_t rondo_work_pool_size(const rondo_loop *loop);
/* How many requests wait for a thread or are running on one. */
size_t rondo_work_in_flight(rondo_loop *loop);

#endif
