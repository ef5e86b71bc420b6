/*
 * Requests that run on the loop's thread pool. They start first-in first-out and call back in the
 * poll phase, in the order they finished. Each thread is started when it is first needed.
 */
#ifndef RONDO_WORK_H
#define RONDO_WORK_H

#include <rondo/loop.h>

RONDO_API_BEGIN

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
    /* private */
    /* Real times, taken only under an observer. All are 0 if it ran on no thread. */
    uint64_t started_ns, finished_ns;
    uint64_t busy_ns; /* the time between those, less any in which its thread had no processor */
    unsigned thread;  /* from 1 */
    rondo_step_fn *step;
    rondo_work_fn *on_done;
    rondo_link link;
    int state;
    bool slow, is_timed;
};

/*
 * From 1 to 1024 threads; -EBUSY after the loop's first request. The default is the value of
 * UV_THREADPOOL_SIZE in the environment, or 4.
 */
int rondo_loop_set_pool_size(rondo_loop *loop, size_t size);

/* `name` becomes the source's. It may be NULL, and must outlive the request. */
int rondo_work_submit(rondo_loop *loop, rondo_work *work, const char *name, rondo_step_fn *step,
                      rondo_work_fn *on_done);
/* For work that may wait long on something outside: it gets half of the threads at most. */
int rondo_work_submit_slow(rondo_loop *loop, rondo_work *work, const char *name,
                           rondo_step_fn *step, rondo_work_fn *on_done);
/* -EBUSY once it has started. Otherwise its callback follows, with -ECANCELED. */
int rondo_work_cancel(rondo_work *work);

RONDO_API_END

#endif
