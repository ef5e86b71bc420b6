/* Whether runs are forked from a warm process or a trunk: only if the baseline goes the same there.
 */
#ifndef RONDO_EXPLORE_WARMTH_H
#define RONDO_EXPLORE_WARMTH_H

#include "runner.h"

/* Call before each batch of `count` runs. It decides once there have been enough to repay it. */
bool warmth_is_used(runner *self, size_t count);

#endif
