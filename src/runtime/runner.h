/* Whether a thread's main program is a runner (record/runners.h). */
#ifndef RONDO_RUNNER_H
#define RONDO_RUNNER_H

#include <stdbool.h>

/* `has_runner_above`: it was a runner's call that started this child or worker. */
bool runtime_runs_runner(bool has_runner_above);

#endif
