/* One run of a runner (runner.h): how it starts, whether it is over, and what it leaves. */
#ifndef RONDO_EXPLORE_JOB_H
#define RONDO_EXPLORE_JOB_H

#include "hangs.h"
#include "trunk.h"

#include <signal.h>

typedef struct {
    keeper *kept; /* NULL if the job is free */
    trunk *from;  /* or NULL */
    size_t index;
    run_result *result;
    run_log *log;
    int output_fd, errors_fd, plan_fd;
    hang_watch watch;
} job;

/* `slot` says which warm process or trunk is its own. If it cannot start, the job stays free. */
void job_start(runner *self, job *work, size_t slot, keeper *cold, bool is_warm,
               const schedule *plan, size_t index, bool has_company, const sigset_t *child_mask);
bool job_is_over(runner *self, job *work);
/* Frees the job. NULL if the run has halted, and must be made again alone. */
run_result *job_finish(runner *self, job *work);

#endif
