/*
 * The schedules that are still to be tried: fewest departures first, and among those the ones least
 * like any tried before. A run's successors each add a departure after its last, or end a hold
 * sooner.
 */
#ifndef RONDO_EXPLORE_FRONTIER_H
#define RONDO_EXPLORE_FRONTIER_H

#include "parts.h"

/* The schedules whose first departure hashes to `index`, of `count`. */
typedef struct {
    uint64_t index, count;
} shard;

typedef struct frontier frontier;

/* It keeps no more than a search of `budget` runs could use, and notes in `uncovered` what it
 * leaves out. */
frontier *frontier_new(size_t budget, shard share, run_notes *uncovered);
void frontier_free(frontier *self);

void frontier_add_successors(frontier *self, const run_result *result);
/* False if there is none. */
bool frontier_take(frontier *self, test_plan *plan);

/* The number of departures in the next schedule, or 0 if there is none; and how many have that
 * number. */
size_t frontier_level(const frontier *self);
size_t frontier_level_size(const frontier *self);
/* The fewest departures of a schedule that had to be left out for good, or SIZE_MAX. */
size_t frontier_lowest_gap(const frontier *self);
void frontier_note_gap(frontier *self, size_t level);

#endif
