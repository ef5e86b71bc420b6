/* What the files of node_api.h share. Each thread that loads an addon has its own state. */
#ifndef RONDO_NAPI_HOST_H
#define RONDO_NAPI_HOST_H

#include "napi/env.h"

#include <node_api.h>

/* Calls a function that lib/internal/addons.js gave. NULL if it threw. */
js_value host_call(const char *name, js_args args);

/* What an addon's callbacks run as, for async_hooks and for those who watch the loop. */
typedef struct {
    cause cause;
    char *name;
} resource;

/* `object` may be NULL. */
napi_status resource_begin(napi_env env, napi_value object, napi_value name, resource *begun);
void resource_end(resource *ended);

/* ---- The end of a thread's program ---- */

/* Takes over the environment, and ends it then. */
void teardown_adopt(napi_env env);
size_t async_work_unfinished(void);
/* Makes every thread-safe function turn callers away, and frees those that are blocked. */
void threadsafe_refuse_all(void);
/* Runs their finalizers without a turn of the loop. False if there were none. */
bool threadsafe_finalize_all(void);

#endif
