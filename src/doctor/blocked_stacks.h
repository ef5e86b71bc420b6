/* Where the time of the long stretches went, summed by stack. */
#ifndef RONDO_DOCTOR_BLOCKED_STACKS_H
#define RONDO_DOCTOR_BLOCKED_STACKS_H

#include "samples.h"

/* Adds samples to an array of blocked_stack, which stays bounded and has the heaviest first. */
void blocked_stacks_add(GArray *stacks, const GArray *samples);

#endif
