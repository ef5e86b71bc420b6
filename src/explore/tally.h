/* What a search knows so far: whether a run shows something new, and the counting of it. */
#ifndef RONDO_EXPLORE_TALLY_H
#define RONDO_EXPLORE_TALLY_H

#include "lines.h"
#include "search.h"

typedef struct {
    search *self;
    lines *lines;
    size_t done; /* of the wave */
    run_result *suspect;
    run_result *other_output; /* the best so far, when outputs are compared */
    bool must_repeat_baseline;
} tally;

/* The tests that have failed in it and are not known to. */
GPtrArray *tally_new_failures(const tally *state, const run_result *result);
/* 0 if there is none. */
uint64_t tally_first_new_failure(const tally *state, const run_result *result);
bool tally_stands_out(const tally *state, const run_result *result);

/* Outputs are those of the whole program, so it is then searched as one. */
void forget_tests(run_result *result);
void tally_gap(search *self, note_kind kind);
void tally_outcome(search *self, const run_result *result);
/* Counts its outcome, and lets the lines learn from it. */
void tally_run(tally *state, run_result *result);

#endif
