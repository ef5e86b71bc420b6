/* Where a program is. Stacks are interned: equal ones are one object, which is never freed. */
#ifndef RONDO_CALL_STACK_H
#define RONDO_CALL_STACK_H

#include <stddef.h>

typedef struct {
    const char *function; /* "" if it has no name */
    const char *file;     /* a path, also for an ES module; from g_intern_string */
    int line;
} call_frame;

typedef struct {
    size_t count;
    /* The innermost frame outside node_modules, or else the innermost. */
    const call_frame *own;
    call_frame frames[]; /* innermost first, without those of lib/ and of natives */
} call_stack;

/* NULL if none of the program's code is running. For the main thread. It takes microseconds. */
const call_stack *call_stack_capture(void);

#endif
