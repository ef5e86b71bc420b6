/* Runs a program in virtual time, by a schedule, with the children and workers that it starts. */
#ifndef RONDO_STEERED_H
#define RONDO_STEERED_H

#include "schedule/run_log.h"

enum { STATUS_MISFIT = 2 };

typedef struct {
    const schedule *plan;
    run_log *log; /* may be NULL */
    /*
     * May be NULL. Told what did not fit, as the program ends or a replay gives up waiting. The
     * process then ends with STATUS_MISFIT.
     */
    void (*on_misfit)(const char *sentence);
} steered_run;

/* Before runtime_run, in this process or its parent. What `run` points to must outlive the run. */
void steered_start(steered_run run);
/* Before runtime_start_for_forks: lib/ is to boot as it does in a search's run by such a plan. */
void steered_prepare(const schedule *plan);

/*
 * Before runtime_run: if a steered run has started this process, it becomes one of its actors, or
 * without `may_join` stays outside. Either way, the program does not see how it was told.
 */
void steered_join(bool may_join);

#endif
