#ifndef RONDO_ENGINE_NUMBERED_JOBS_H
#define RONDO_ENGINE_NUMBERED_JOBS_H

#include "internals.h"

/* As job_queues_attach. False if this engine's jobs are of another form. */
bool numbered_jobs_attach(JSGlobalContextRef context, js_value queue);

#endif
