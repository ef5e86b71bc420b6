/* Natives with data of their own. Unlike js_function's, they are constructors and are collected. */
#ifndef RONDO_ENGINE_CLOSURES_H
#define RONDO_ENGINE_CLOSURES_H

#include "attachments.h"

typedef struct {
    js_args args;
    js_value receiver;   /* always an object, as in sloppy code; under `new`, a new one */
    js_value new_target; /* NULL without `new` */
} js_invocation;

/* Part of a struct of the caller's. */
typedef struct js_closure {
    js_attachment attachment; /* private */
    js_value (*call)(struct js_closure *closure, const js_invocation *invocation);
    void (*free)(struct js_closure *closure); /* must not touch the engine */
} js_closure;

/* `name` is a string. It has no `prototype` yet. It owns the closure, also on failure. */
js_value js_closure_function(js_value name, js_closure *closure);

#endif
