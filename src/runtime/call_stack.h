/* Where a program is. Stacks are interned: equal ones are one object, which is never freed. */
#ifndef RONDO_CALL_STACK_H
#define RONDO_CALL_STACK_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *function; /* "" if it has no name */
    const char *file;     /* a path, also for an ES module; from g_intern_string */
    int line;
} call_frame;

typedef struct {
    int number; /* from 1; how lib/ holds one */
    size_t count;
    /* The innermost frame outside node_modules, or else the innermost. */
    const call_frame *own;
    /* The function of lib/ or of the engine that the innermost frame is calling, or "". */
    const char *callee;
    call_frame frames[]; /* innermost first, without those of lib/ and of natives */
} call_stack;

/* NULL if none of the program's code is running. For the main thread. It takes microseconds. */
const call_stack *call_stack_capture(void);
/* The same from the text of js_backtrace, which it takes over. */
const call_stack *call_stack_from(char *backtrace);
/* A new stack of one frame. `file` is a path or a URL. */
const call_stack *call_stack_at(const char *function, const char *file, int line);

/* 0 stands for NULL. */
int call_stack_number(const call_stack *stack);
const call_stack *call_stack_by_number(int number);

/* Whether there is a stack, and it has a frame outside node_modules. */
bool call_stack_is_users(const call_stack *stack);
/* Whether their own frames are on one line. NULL is equal to itself alone. */
bool call_stack_same_line(const call_stack *a, const call_stack *b);

#endif
