/* Finds in the samples of a long stretch what made it so: a block, a chain or loading. */
#ifndef RONDO_DOCTOR_BLAME_H
#define RONDO_DOCTOR_BLAME_H

#include "samples.h"

typedef struct {
    mention callback; /* with no name if it lay between callbacks */
    GArray *samples;  /* at least one */
    GArray *dropped;  /* mentions of timers that waited, and were cleared */
    bool is_ongoing;
    uint64_t lost_ns; /* by the clock, beyond its busy time */
} long_stretch;

/* Merges with the findings that are there, and lists in `blamed` each that it touched. */
void blame_stretch(const long_stretch *stretch, GPtrArray *findings, GPtrArray *blamed);

#endif
