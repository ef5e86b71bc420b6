/*
 * A strategy names the next schedule, given the runs so far. Each line of a search (lines.h) opens
 * one of its own. To add a strategy, give it a file, a row in strategy.c and a word in
 * STRATEGY_NAMES.
 */
#ifndef RONDO_EXPLORE_STRATEGY_H
#define RONDO_EXPLORE_STRATEGY_H

#include "parts.h"

/* The first is the default. */
#define STRATEGY_NAMES "conflicts|delay-bounded|random"

/* The schedules whose first departure hashes to `index`, of `count`. */
typedef struct {
    uint64_t index, count;
} shard;

typedef struct {
    size_t max_waiting; /* it need keep no more schedules than this */
    uint64_t seed;
    shard share;
    run_notes *uncovered; /* for what it leaves out */
} strategy_settings;

typedef struct {
    const char *name;
    void *(*open)(const strategy_settings *settings);
    void (*close)(void *state);
    /* The baseline comes first. */
    void (*learn)(void *state, const run_result *result);
    /* Returns how many schedules it could name before it must learn again. */
    size_t (*begin_wave)(void *state);
    /* False if it has no more for this wave. */
    bool (*take)(void *state, test_plan *plan);
    /* Notes what is left. Returns the fewest departures of a schedule that it has not named, or
     * SIZE_MAX if it has named all. */
    size_t (*conclude)(void *state);
} strategy;

extern const strategy conflicts_strategy, delay_bounded_strategy, random_strategy;

/* One of STRATEGY_NAMES, or NULL for the default. */
const strategy *strategy_named(const char *name);

#endif
