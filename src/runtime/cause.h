/*
 * What a source of callbacks keeps from the moment it was made: the context of AsyncLocalStorage,
 * and its resource for async_hooks. lib/internal/context/causes.js makes and reads them. Until the
 * program needs either, every cause is NULL and each call here is one branch.
 */
#ifndef RONDO_CAUSE_H
#define RONDO_CAUSE_H

#include "engine/engine.h"

typedef struct {
    js_value value; /* held; NULL stands for the empty context */
} cause;

#define NO_CAUSE ((cause){NULL})

/*
 * For a source that has just started, with its name on the loop. `owner` is its object, or NULL.
 * This may run the program's hooks, so call it last.
 */
cause cause_begin(const char *name, js_value owner);
/* The same for a request on a handle, whose object is then its trigger. */
cause cause_begin_on(const char *name, js_value handle_owner);
/* The source will call back no more. Accepts NO_CAUSE. */
void cause_end(cause *ended);

/* For the callback scope. Leaving undoes whatever the callback entered, even if it threw. */
void cause_enter(cause entered);
void cause_leave(void);

#endif
