/* Reads a run's log for the departures that another run could make. */
#ifndef RONDO_EXPLORE_CHOICES_H
#define RONDO_EXPLORE_CHOICES_H

#include "runner.h"

typedef struct {
    departure taken;
    size_t place;      /* in the log */
    unsigned dullness; /* 0 for the kind that most often shows a race */
    unsigned lead;     /* unless 0, a strategy wants it tried early, and 1 is first */
} choice;

/* Something that happens with no rival is dull beyond all others. */
enum { DULL_WITHOUT_RIVAL = 1000 };

/* Every stall, and every hold for the longest delay, that the run did not make. An array of choice.
 */
GArray *choices_of_run(const run_result *result);

/* Where a departure took effect in the log; `log_count` if it did not. */
size_t place_of_departure(const run_result *result, size_t index);

/*
 * The sooner ends of a hold, in order: its departure, with each thing that overtook it as `until`.
 * With `is_brief`, ends that lead to the same order are listed once. An array of choice.
 */
GArray *choices_of_hold(const run_result *result, size_t index, bool is_brief);

/* The step, event or callback with that key; NULL if the run never came to it. */
const log_entry *entry_with_key(const run_result *result, uint64_t key);

/* NULL if it did not begin in that run. */
const logged_test *test_with_key(const run_result *result, uint64_t key);

/* Equal for two runs that ran the same steps in the same order. */
uint64_t order_of_run(const run_result *result);

#endif
