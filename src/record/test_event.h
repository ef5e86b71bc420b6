/* What a test runner is doing, as a thread that runs tests tells its watchers. */
#ifndef RONDO_TEST_EVENT_H
#define RONDO_TEST_EVENT_H

typedef enum { TEST_FILE_BEGINS, TEST_FILE_ENDS, TEST_BEGINS, TEST_ENDS } test_moment;
typedef enum { TEST_UNFINISHED, TEST_PASSED, TEST_FAILED, TEST_SKIPPED } test_outcome;

/*
 * A thread runs one file at a time, and may run several of its cases at once. A file's own outcome
 * is that of what belongs to no case: its loading, and its hooks.
 */
typedef struct {
    test_moment moment;
    const char *file;     /* absolute; interned */
    const char *name;     /* a case's full name, interned; NULL for a file */
    test_outcome outcome; /* at an end */
    const char *message;  /* of a failure, or NULL */
} test_event;

#endif
