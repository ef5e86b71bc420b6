/* A run that stands out is repeated, and then becomes a finding or a gap. */
#ifndef RONDO_EXPLORE_SUSPECTS_H
#define RONDO_EXPLORE_SUSPECTS_H

#include "tally.h"

/* Takes the tally's suspect. */
void judge_suspect(tally *state);
/* A run can leave files behind that break the next, which is no race. */
bool baseline_repeats(tally *state);

#endif
