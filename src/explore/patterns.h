/* The common kinds of race. One is named only where the story, or the source beside it, shows it.
 */
#ifndef RONDO_EXPLORE_PATTERNS_H
#define RONDO_EXPLORE_PATTERNS_H

#include "account.h"

/* Fills in `pattern` and `advice`, or leaves them. */
void find_pattern(const account *self, race_sides *sides, const departure *taken,
                  const run_result *baseline);

#endif
