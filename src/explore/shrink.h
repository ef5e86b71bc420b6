/* Makes a finding as small as it can be. */
#ifndef RONDO_EXPLORE_SHRINK_H
#define RONDO_EXPLORE_SHRINK_H

#include "runner.h"

/* Whether two runs show the same finding: they fail alike, or both pass with the same output. */
bool shows_same(const run_result *finding, const run_result *other);

/*
 * Returns a run that shows the same, from which no departure can be left out, and whose holds end
 * as soon as they can. It takes `finding`, and may return it.
 */
run_result *shrink(runner *runs, run_result *finding);

void plan_remove(schedule *plan, size_t index);

#endif
