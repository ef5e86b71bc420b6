/*
 * Runs a program under schedules, each in a fresh process with a temporary folder of its own, and
 * several at a time unless they would feel each other. A small program's runs are forked from a
 * warm process, if the baseline goes the same way there, and a test runner's from a trunk. A run
 * made alone always starts from nothing, as a replay does.
 */
#ifndef RONDO_EXPLORE_RUNNER_H
#define RONDO_EXPLORE_RUNNER_H

#include "run_result.h"
#include "schedule/tree.h"

typedef struct {
    /* Runs the program, in the child. It does not return. */
    void (*run_program)(void *data, const schedule *plan, run_log *log);
    /* Does what all runs by such a plan begin with, in the process that forks them. False if it
     * cannot. */
    bool (*warm_up)(void *data, const schedule *plan);
    /* Before run_program, in a run that is to fork others. */
    void (*expect_checkpoint)(fork_server *serve);
    void *data;
    size_t jobs; /* may be lowered later */
    double timeout_s;
    bool is_timeout_given; /* it then goes by the clock on the wall, and no hang is guessed */
    /* Otherwise each run's date is the real one, so that names made from it differ. */
    int64_t fixed_date_ms;

    /* Why the runner has stopped for good: an errno, or the signal that interrupted it. */
    int error, interrupted_by;
    size_t start_count; /* every run that began, whatever it was for */
    /* Private. */
    const run_result *baseline;
    bool shares_world;      /* runs would feel each other, so they go one at a time */
    char untold_cause[512]; /* of that */
    int64_t last_date_ms;
    size_t planned_count;
    enum { WARMTH_UNTRIED, WARMTH_USED, WARMTH_REFUSED } warmth;
    struct keeper *warm_keepers; /* one for each job; a pid of 0 is none yet */
    size_t warm_keeper_count;
    struct trunk *trunks; /* one for each job, if they are used instead */
    size_t trunk_count;
} runner;

static inline bool runner_has_stopped(const runner *self)
{
    return self->error || self->interrupted_by;
}

/* Ends the warm processes. */
void runner_close(runner *self);

/* From now on, a signal that comes between two runs waits to be noticed by the next. */
void runner_hold_signals(runner *self);

/* From now on, a run that waits or spins for far longer than this one took is a hang. */
void runner_expect_like(runner *self, const run_result *baseline);

/*
 * Hands over the results in the order of `plans`, until `on_result` returns false; it takes
 * ownership. No run is left on return. False if the runner has stopped for good.
 */
bool runner_run(runner *self, const schedule *plans, size_t count,
                bool (*on_result)(void *data, run_result *result), void *data);
/* NULL if the runner has stopped for good. */
run_result *runner_run_alone(runner *self, const schedule *plan);

/* ---- For job.c and warmth.c ---- */

/* NULL if the runner has stopped for good. */
run_result *runner_run_one(runner *self, bool is_warm, const schedule *plan);
/* Stops the runner, by errno. */
void runner_note_error(runner *self);

#endif
