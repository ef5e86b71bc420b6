/* Tells whether a run failed for want of an API that rondo lacks. */
#ifndef RONDO_EXPLORE_MISSING_APIS_H
#define RONDO_EXPLORE_MISSING_APIS_H

#include "runner.h"

typedef struct {
    run_note asked; /* its subject is the API; it has no file if a child or a worker asked */
    /* The failure names it, or comes from the package that asked. Otherwise it may be a probe. */
    bool is_cause;
} missing_api;

/* All that the run is known to have asked for. An array of missing_api. */
GArray *missing_apis_of(const run_result *failed);
bool fails_for_missing_api(const run_result *failed);

#endif
