/* Makes a finding as small as it can be. */
#ifndef RONDO_EXPLORE_SHRINK_H
#define RONDO_EXPLORE_SHRINK_H

#include "inquiry.h"

/*
 * Returns a run that shows the same, from which no departure can be left out, and whose holds end
 * as soon as they can. It is `finding`, or one of the answers.
 */
run_result *shrink(inquiry *asking, run_result *finding);

void plan_remove(schedule *plan, size_t index);

#endif
