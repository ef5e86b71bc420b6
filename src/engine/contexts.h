/* More global objects in the thread's engine. Values pass freely between them. */
#ifndef RONDO_ENGINE_CONTEXTS_H
#define RONDO_ENGINE_CONTEXTS_H

#include "engine.h"

/*
 * A new global object, which is collected like any other. Names that it lacks are read from
 * `fallback`, if that is an object; it then leaves what scripts declare out of its list of keys.
 * `on_rejection` is as for js_on_unhandled_rejection.
 */
js_value js_context_new(js_value fallback, js_value on_rejection);

/* js_evaluate, in the context that `global` belongs to. */
js_value js_evaluate_in(js_value global, js_value source, const char *url, int first_line);

/* From now on, eval and the Function constructors of that context throw an EvalError. */
js_value js_forbid_eval_in(js_value global);

#endif
