/* For whatever sees a job on its way to a queue. contexts.h has the part that others use. */
#ifndef RONDO_ENGINE_THENABLE_JOBS_H
#define RONDO_ENGINE_THENABLE_JOBS_H

#include "internals.h"

/*
 * Changes the first two arguments of a thenable's job. `kind` is the job's function or number.
 * False if the job is only the example, which must not be queued.
 */
bool thenable_jobs_divert(JSContextRef context, const void *kind, js_value *arguments);

#endif
