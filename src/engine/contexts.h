/* More global objects in the thread's engine. Values pass freely between them. */
#ifndef RONDO_ENGINE_CONTEXTS_H
#define RONDO_ENGINE_CONTEXTS_H

#include "engine.h"

/*
 * A new global object, which is collected like any other, and whose prototype can be set.
 * `on_rejection` is as for js_on_unhandled_rejection. Without it, the global is for no program's
 * code, and js_list_contexts leaves it out.
 */
js_value js_context_new(bool takes_sandbox, js_value on_rejection);

/* An array of those that have not been collected. */
js_value js_list_contexts(void);

/*
 * From now on the global's properties are those of `sandbox`, over its own. What is not an object
 * stands for none. A name that a script declares must be its own already, or it is not shared.
 */
js_value js_set_sandbox(js_value global, js_value sandbox);

/*
 * From now on the microtasks of that context are added to the array `queue`, each as its function
 * and arguments. While `queue.isRunning` is not true, those that call another context are not.
 * Gives false if the engine cannot do this.
 */
js_value js_queue_jobs_in(js_value global, js_value queue);

/*
 * From now on the job that calls a thenable's `then` in that context calls `run` in its place. Its
 * receiver is an array: `state.current` as it was when the job was queued, the thenable and its
 * `then`. `queue_example` queues one such job.
 */
js_value js_divert_thenables_in(js_value global, js_value queue_example, js_value state,
                                js_value run);

/* Each of two functions of one context does from now on what the other did. No call site may have
 * met either. */
js_value js_exchange_bodies(js_value built_in, js_value other);

/* js_evaluate, in the context that `global` belongs to. */
js_value js_evaluate_in(js_value global, js_value source, const char *url, int first_line);

/* From now on, eval and the Function constructors of that context throw an EvalError. */
js_value js_forbid_eval_in(js_value global);

#endif
