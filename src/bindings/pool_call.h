/*
 * Work that a native does in steps, and whose result goes to JavaScript. Written once, it serves
 * both the synchronous and the asynchronous form of a function.
 *
 * Make a pool_call the first member of a struct that holds the work's input and output.
 */
#ifndef RONDO_POOL_CALL_H
#define RONDO_POOL_CALL_H

#include "engine/engine.h"
#include "record/watch.h"
#include "runtime/cause.h"

#include <rondo/work.h>

typedef struct pool_call pool_call;

typedef struct {
    /* Called for as long as it returns true, on any thread: it must not touch the engine. */
    bool (*step)(pool_call *call);
    /* On the engine's thread, after the last step. NULL if it threw. */
    js_value (*result)(pool_call *call);
    /* Frees the call. It is the last thing to happen to one, whatever else did. */
    void (*release)(pool_call *call);
} pool_call_kind;

struct pool_call {
    rondo_work work; /* private */
    const pool_call_kind *kind;
    const char *name; /* of the request, such as "fs.readFile"; must outlive it */
    source_resource
        touches;       /* filled only where pool_call_is_watched; its texts are from g_malloc */
    js_value callback; /* gets the result as its one argument; undefined: run at once */
    js_value kept;     /* what the steps point into (see js_pin_bytes); may be NULL */
    bool slow;         /* see rondo_work_submit_slow */
    cause cause;       /* private */
};

static inline bool pool_call_is_async(const pool_call *call)
{
    return !js_is_undefined(call->callback);
}

static inline bool pool_call_is_watched(const pool_call *call)
{
    return watch_is_on() && pool_call_is_async(call);
}

/*
 * Takes ownership of the call, and returns what the native should. With a callback, the steps run
 * on the pool and this gives undefined. Without one, they run here and this gives the result.
 */
js_value pool_call_run(pool_call *call);

#endif
