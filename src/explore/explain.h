/* Says what a shrunk schedule changes, in the user's terms. */
#ifndef RONDO_EXPLORE_EXPLAIN_H
#define RONDO_EXPLORE_EXPLAIN_H

#include "inquiry.h"

/* A clause for each departure, to follow "when". It makes runs to compare with, and fills in the
 * ordinals of the departures. */
GStrv explain(inquiry *asking, run_result *finding);

#endif
