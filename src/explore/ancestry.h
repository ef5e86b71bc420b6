/* Which operations of a run led to which: each source descends from the one that made it. */
#ifndef RONDO_EXPLORE_ANCESTRY_H
#define RONDO_EXPLORE_ANCESTRY_H

#include "runner.h"

/* Sources are numbered so that each is followed by all that descend from it. */
typedef struct {
    uint32_t first, count;
} descent;

/* Whether they are one source, or a callback of `earlier` led to `later`. */
static inline bool descent_includes(descent earlier, descent later)
{
    return later.first >= earlier.first && later.first < earlier.first + earlier.count;
}

typedef struct {
    descent source; /* of a synchronous call: the one whose callback made it */
    /* Its own place. For a call that cannot be held, that of the last event that led to it. */
    size_t held_at;
} ancestry;

/* One for each entry of the log. For g_free. */
ancestry *ancestry_of_run(const run_result *result);

#endif
