/* Hooks run once a turn, last started first. An active idle hook keeps poll from sleeping. */
#ifndef RONDO_HOOK_H
#define RONDO_HOOK_H

#include <rondo/loop.h>

RONDO_API_BEGIN

typedef struct rondo_hook rondo_hook;
typedef void rondo_hook_fn(rondo_hook *hook);

struct rondo_hook {
    rondo_handle handle;
    /* private */
    rondo_hook_fn *on_turn;
    rondo_link link;
    rondo_phase phase;
};

/* `phase` is idle, prepare or check. */
int rondo_hook_init(rondo_loop *loop, rondo_hook *hook, rondo_phase phase);
/* A hook started during its own phase waits a turn. */
int rondo_hook_start(rondo_hook *hook, rondo_hook_fn *on_turn);
void rondo_hook_stop(rondo_hook *hook);

RONDO_API_END

#endif
