/*
 * The schedules that are still to be tried: fewest departures first, and among those the ones that
 * lead, or are least like any tried before. A run's successors each add a departure after its last,
 * or end a hold sooner. A wave stays within one number of departures.
 */
#ifndef RONDO_EXPLORE_FRONTIER_H
#define RONDO_EXPLORE_FRONTIER_H

#include "choices.h"
#include "strategy.h"

/* `list_choices` is choices_of_run, or a function that ranks those. */
void *frontier_new(const strategy_settings *settings,
                   GArray *(*list_choices)(const run_result *result));

/* The other functions of a strategy. */
void frontier_free(void *state);
void frontier_add_successors(void *state, const run_result *result);
size_t frontier_begin_wave(void *state);
bool frontier_take(void *state, test_plan *plan);
size_t frontier_conclude(void *state);

#define FRONTIER_STRATEGY(name, open)                                                              \
    {                                                                                              \
        name, open, frontier_free, frontier_add_successors, frontier_begin_wave, frontier_take,    \
            frontier_conclude                                                                      \
    }

#endif
