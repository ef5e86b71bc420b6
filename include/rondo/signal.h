/*
 * Signals. Any number of handles, on any loops, may listen for one signal, and each hears of it.
 * They are called in the order of arrival, after the rest of a poll batch. When the last handle for
 * a signal stops, the signal gets back the action that it had before.
 */
#ifndef RONDO_SIGNAL_H
#define RONDO_SIGNAL_H

#include <rondo/loop.h>

RONDO_API_BEGIN

typedef struct rondo_signal rondo_signal;
typedef void rondo_signal_fn(rondo_signal *listener, int number);

struct rondo_signal {
    rondo_handle handle;
    /* private */
    rondo_signal_fn *on_signal;
    rondo_link link;
    int number;
    unsigned undelivered;
};

void rondo_signal_init(rondo_loop *loop, rondo_signal *listener);
/*
 * Starts it, or changes its signal. -EINVAL for one that cannot be caught. A fault of this process
 * (a real SIGSEGV, say) cannot wait for a turn, and still takes the earlier action.
 */
int rondo_signal_start(rondo_signal *listener, rondo_signal_fn *on_signal, int number);
void rondo_signal_stop(rondo_signal *listener);

RONDO_API_END

#endif
