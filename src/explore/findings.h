/* From a run that failed to its races: whose departures did it, shrunk and explained. */
#ifndef RONDO_EXPLORE_FINDINGS_H
#define RONDO_EXPLORE_FINDINGS_H

#include "account.h"

typedef struct {
    run_result *run;      /* its plan is the schedule to save */
    GStrv reasons;        /* a clause for each departure */
    account *account;     /* NULL if the run left no story */
    uint64_t failed_test; /* 0 if the run fails as a whole */
    uint64_t cut_test;    /* if it does, the case that was running, or 0 */
    uint64_t delayed_test;
    GPtrArray *also_failed; /* of logged_test, in `run` */
    char *schedule_path;    /* once it is saved */
} finding;

void finding_free(finding *self);
/* The one that fails or is cut short, or else the one that is delayed. NULL for a plain script. */
const logged_test *finding_test(const finding *self);

/*
 * Adds a finding for each of the `failed` tests of `suspect` that fails by its own departures.
 * They share their runs.
 */
void find_own_races(runner *runs, const run_result *baseline, const run_result *suspect,
                    const GPtrArray *failed, GPtrArray *findings);

/*
 * Looks for one test whose departures in `suspect` are enough to fail `failed_test`, or with 0, the
 * run. NULL if there is none, or the runner has stopped.
 */
finding *find_race(runner *runs, const run_result *baseline, const run_result *suspect,
                   uint64_t failed_test);

#endif
