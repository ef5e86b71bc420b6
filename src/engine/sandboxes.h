/* Global objects that keep their properties in another object, and may have any prototype. */
#ifndef RONDO_ENGINE_SANDBOXES_H
#define RONDO_ENGINE_SANDBOXES_H

#include "internals.h"

/* The caller releases it. NULL if it threw. */
JSGlobalContextRef sandboxes_make_context(bool takes_sandbox);

/* `sandbox` is NULL for none. False unless the context was made to take one. */
bool sandboxes_attach(JSGlobalContextRef context, js_value sandbox);

/* A value that lasts as long as a context made here, for job_queues.c. */
void sandboxes_keep_jobs(JSContextRef context, js_value queue);
js_value sandboxes_jobs(JSContextRef context);

#endif
