/*
 * The runs that one failure needs, to be shrunk and explained. Several inquiries share each run, so
 * none can wait for its own. It is instead carried out from the start after each run: it gets the
 * answers that it has had, in order, and the first question past those goes into the next run.
 */
#ifndef RONDO_EXPLORE_INQUIRY_H
#define RONDO_EXPLORE_INQUIRY_H

#include "runner.h"

typedef struct {
    uint64_t test; /* that fails; 0 if the run does as a whole */
    run_result *first;
    const run_result *baseline;

    GPtrArray *answers;
    guint asked;
    bool is_waiting;
    schedule wanted;
} inquiry;

/* The inquiry owns the result. NULL if that run is still to be made. */
run_result *inquiry_ask(inquiry *self, const schedule *plan);
/* Whether a run has the failure in question. It may be NULL. */
bool inquiry_is_shown_by(const inquiry *self, const run_result *result);

#endif
