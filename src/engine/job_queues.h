#ifndef RONDO_ENGINE_JOB_QUEUES_H
#define RONDO_ENGINE_JOB_QUEUES_H

#include "internals.h"

/* For js_queue_jobs_in. False if this engine has no such hook. */
bool job_queues_attach(JSGlobalContextRef context, js_value queue);

#endif
