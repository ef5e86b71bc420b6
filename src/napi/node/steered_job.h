/*
 * An addon's work in a steered run, where the pool's steps are taken on the loop's own thread.
 *
 * Such work may wait for JavaScript, so it gets a thread, and the loop waits for that. Work that
 * ends by itself is then a step like any other. Work that needs the loop is left to go on outside.
 */
#ifndef RONDO_NAPI_STEERED_JOB_H
#define RONDO_NAPI_STEERED_JOB_H

#include <rondo/wakeup.h>

typedef struct steered_job steered_job;

/* NULL if `run` has returned. */
steered_job *steered_job_run(void (*run)(void *data), void *data);
/* Takes over such a job, and calls `on_end` from the loop once `run` has returned. */
void steered_job_follow(steered_job *job, const char *name, void (*on_end)(void *data));

/* Any thread calls this as it asks something of a loop. */
void steered_job_note_call(void);

#endif
