/* Words for what a search did not cover. */
#ifndef RONDO_EXPLORE_UNCOVERED_H
#define RONDO_EXPLORE_UNCOVERED_H

#include "search.h"

/* The `kind` that --json gives a gap. */
const char *uncovered_kind(const run_note *gap);
/* A sentence, as valid UTF-8. The caller frees it. */
char *uncovered_message(const search *done, const run_note *gap);

#endif
