#ifndef RONDO_ENGINE_JOB_QUEUES_H
#define RONDO_ENGINE_JOB_QUEUES_H

#include "internals.h"

/* For js_queue_jobs_in. False if this engine has no such hook. */
bool job_queues_attach(JSGlobalContextRef context, js_value queue);
/* Shows its jobs to thenable_jobs.c, on an engine where no stand-in does. */
void job_queues_watch(JSGlobalContextRef context);

#endif
