/* Which test file and case the patient is in, and whether a runner works beside the program. */
#ifndef RONDO_DOCTOR_TEST_PLACES_H
#define RONDO_DOCTOR_TEST_PLACES_H

#include "diagnosis.h"
#include "record/test_event.h"

void test_places_start(bool is_runner);
void test_places_note(const test_event *event);

/* The patient is a runner, or has run tests. */
bool test_places_have_runner(void);
/* `name` is a case's, or NULL for the present file's own code. */
test_place test_place_of(const char *name);
/* The one that is on `stack`, which may be NULL, or the only one that has run; else NULL. */
const char *test_file_behind(const call_stack *stack);
/* Since when no case has been open; 0 if one is, or none has run. */
uint64_t test_places_over_since_ns(void);

/* On the patient's thread, for the stretch that is running. */
void test_places_sample(void);
test_place test_places_sampled(void);

#endif
