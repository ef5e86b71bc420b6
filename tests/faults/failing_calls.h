/*
 * Stands between the loop and libc, to count its calls and make a chosen one fail. The linker
 * redirects the loop's calls alone, so a test's own go straight through.
 */
#ifndef RONDO_TEST_FAILING_CALLS_H
#define RONDO_TEST_FAILING_CALLS_H

#include <stddef.h>

typedef enum {
    FAULT_NONE,
    FAULT_ONCE,        /* the call fails */
    FAULT_LASTING,     /* so does each later call of the same function */
    FAULT_INTERRUPTED, /* EINTR, counting only the calls that can give it */
    FAULT_NOT_READY    /* EAGAIN, likewise */
} fault_kind;

/* Sets the fault for the call of this number, counted from 1 and from now. */
void fault_arm(fault_kind kind, long call_number);
/* Ends a lasting fault. */
void fault_lift(void);
/* The function that has failed since fault_arm, or NULL, and its errno. */
const char *fault_function(void);
int fault_error(void);
long failure_count(void);

/* A function that has never been made to fail, or NULL. */
const char *function_never_failed(void);

long allocation_count(void);
long unfreed_count(void);

#endif
