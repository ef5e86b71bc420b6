/* Reads what failed in a run: some of its tests, or the run as a whole. */
#ifndef RONDO_EXPLORE_FAILURES_H
#define RONDO_EXPLORE_FAILURES_H

#include "runner.h"

bool test_has_failed(const run_result *result, uint64_t test);
/* Of logged_test, in `result`. */
GPtrArray *failed_tests(const run_result *result);
/* The case that was running as the run crashed or hung, or 0. */
uint64_t test_cut_short(const run_result *result, const run_result *baseline);
/* It crashed, hung, or ended with a status that no failed test accounts for. */
bool fails_outside_tests(const run_result *result, const run_result *baseline);

/* Whether two runs fail alike, or both pass with the same output. */
bool shows_same(const run_result *finding, const run_result *other);

#endif
