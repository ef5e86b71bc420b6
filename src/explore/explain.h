/* Says what a shrunk schedule changes, in the user's terms. */
#ifndef RONDO_EXPLORE_EXPLAIN_H
#define RONDO_EXPLORE_EXPLAIN_H

#include "inquiry.h"

/* The first two callbacks that a departure swapped, where it does not itself name both. */
typedef struct {
    uint64_t early; /* a key, or 0 */
    log_entry late; /* from a run without the departure */
} swap;

/* Each has one for each departure. */
typedef struct {
    GStrv reasons; /* clauses, to follow "when" */
    swap *swaps;
} explanation;

/* It makes runs to compare with, and fills in the ordinals of the departures. */
explanation explain(inquiry *asking, run_result *finding);
void explanation_clear(explanation *self);

#endif
