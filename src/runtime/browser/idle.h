/* Idle periods, in which the callbacks of requestIdleCallback run. */
#ifndef RONDO_BROWSER_IDLE_H
#define RONDO_BROWSER_IDLE_H

#include "page_task.h"

/* After `timeout_ms`, unless that is 0, it stops waiting and becomes a task. */
page_task *idle_request(uint32_t timeout_ms);
/* For when no task is queued. Runs one callback, if one may run now. */
bool idle_run_one(uint64_t now_ns);
/* When the callbacks that wait for the end of this period get theirs; NEVER_NS if none does. */
uint64_t idle_next_period_ns(uint64_t now_ns);

#endif
