/* Wake-ups let another thread have a callback run in the loop's poll phase. */
#ifndef RONDO_WAKEUP_H
#define RONDO_WAKEUP_H

#include <rondo/loop.h>

RONDO_API_BEGIN

typedef struct rondo_wakeup rondo_wakeup;
typedef void rondo_wakeup_fn(rondo_wakeup *wakeup);

struct rondo_wakeup {
    rondo_handle handle;
    /* private */
    rondo_wakeup_fn *on_wake;
    rondo_link link, ready;
    int sent, senders;
};

/* It is active from here until it is closed. */
void rondo_wakeup_init(rondo_loop *loop, rondo_wakeup *wakeup, rondo_wakeup_fn *on_wake);
/*
 * Any thread or signal handler may call this, until the handle is closed. Sends that come before
 * the callback are merged, and the callback sees all that the sender wrote before sending.
 */
void rondo_wakeup_send(rondo_wakeup *wakeup);

RONDO_API_END

#endif
