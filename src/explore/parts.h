/* A run of a suite is shared by its tests. This parts it again, and joins their departures. */
#ifndef RONDO_EXPLORE_PARTS_H
#define RONDO_EXPLORE_PARTS_H

#include "runner.h"

/* The departures of one test. */
typedef struct {
    departure departures[MAX_TEST_DEPARTURES];
    size_t departure_count;
} test_plan;

typedef struct {
    test_plan plan;
    GArray *log;
    /* Another test departed while its work went on, and may have hidden what that work breaks. */
    bool is_mingled;
} run_part;

#define TEST_KEY(test) GSIZE_TO_POINTER(test)

/* From TEST_KEY to run_part, for each test with a departure or an entry. */
GHashTable *parts_of_run(const run_result *result);
/* A run as if the test had been alone in it: its departures, entries and outcome, and no more. */
run_result *part_to_run(const run_part *part, const run_result *whole, uint64_t test);
/* The same for one test, which may have had no part. */
run_result *part_of_run(const run_result *result, uint64_t test);

/* The keys of the tests that it departs in, in order. */
GArray *tests_of_plan(const schedule *plan);
test_plan part_of_plan(const schedule *plan, uint64_t test);
/* False if there is no room. */
bool plan_join(schedule *plan, const departure *added, size_t count);
/* The same settings, with no departure and no arrival. */
schedule plan_emptied(const schedule *plan);

#endif
