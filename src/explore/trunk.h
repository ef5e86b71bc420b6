/*
 * A trunk is a run that stops at its checkpoint (inside/checkpoint.h), and from there forks one run
 * after another, the first of which is its own. One that cannot stop there goes on as any run does.
 * An ordinary keeper is above it, so nothing outlives it. Its runs have the same temporary folder,
 * which is emptied between them.
 */
#ifndef RONDO_EXPLORE_TRUNK_H
#define RONDO_EXPLORE_TRUNK_H

#include "keeper.h"
#include "schedule/tree.h"

typedef struct trunk {
    keeper kept; /* a pid of 0 is no trunk */
    int line;
    uint32_t max_delay_ms, seed; /* all its runs must have these */
} trunk;

/* Returns as keeper_fork does. The run must begin by `plan`, and have an order sent for it. */
pid_t trunk_open(trunk *self, const schedule *plan);
/*
 * In the trunk, which must block all signals and adopt orphans. Returns in each run, which has its
 * own group, and `order` filled in.
 */
void trunk_serve(const char *folder, run_order *order);
/* Whether it is there, and a run by this plan would have come to the same checkpoint. */
bool trunk_serves(const trunk *self, const schedule *plan);
/* False with errno. */
bool trunk_order(const trunk *self, const run_order *order);
bool trunk_run_is_over(const trunk *self);
/* As keeper_finish. The trunk ends too, unless the run was a fork that had come to its own end. */
bool trunk_finish_run(trunk *self, int *status, int64_t *processor_us);
void trunk_close(trunk *self);

#endif
