/*
 * After a clean search: failures that need a delay past the bound. The program's own longer timers
 * say which bounds are worth a short search. What those find is told apart, and is no race.
 */
#ifndef RONDO_EXPLORE_LONG_DELAYS_H
#define RONDO_EXPLORE_LONG_DELAYS_H

#include "search.h"

typedef struct {
    finding *found;
    uint32_t over_ms;      /* its schedule passes if every delay is shorter */
    uint32_t max_delay_ms; /* the bound of the search that found it */
} long_delay;

GArray *long_delays_new(void);
/* The part of its runs and time, from 0 to 1, that a search has to leave for this so far. */
double long_delays_share(const search *going);
/* Fills `done->long_delays`. A failure that turns out to need no long delay is a finding. */
void long_delays_search(search *done);

#endif
