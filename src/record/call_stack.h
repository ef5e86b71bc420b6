/*
 * Where a program is, in the files that the user wrote: lib/internal/record/stacks.js follows the
 * source maps. Stacks are interned: equal ones are one object, which is never freed.
 */
#ifndef RONDO_CALL_STACK_H
#define RONDO_CALL_STACK_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What a function of lib/ or of the engine does, where a tool needs to know. */
typedef enum {
    FRAME_OTHER,
    FRAME_LOADER,      /* finds, reads or runs a module of the program's */
    FRAME_OWN_LOADING, /* loads a module of lib/, or adds probes to a text */
    FRAME_PROBE,       /* a tool put the call of it into the program */
    FRAME_CLOCK,       /* tells the time */
} frame_role;

typedef struct {
    const char *function; /* "" if it has no name */
    const char *file;     /* a path, also for an ES module; from g_intern_string */
    const char *script;   /* the file that ran, which may have been made from `file` */
    const char *text;     /* of `file`, if a source map carries it */
    int line, column;
    /* Offsets in `script` that name its function and the outermost loop in that; else 0. */
    int function_end, loop_end;
    const char *called; /* the name that is called here, as written; may be NULL */
    const char *method; /* the same if it has arguments, but found with no scan of the script */
    const char *quoted; /* how that call's first argument begins, if it is a string; else NULL */
    frame_role role;
    const char *module; /* for a frame of lib/, which has no file: "node:internal/timers" */
    bool is_programs;   /* also of generated code, which has no file either */
    bool is_users;      /* it has a file, and that is no package's */
    bool is_past_code; /* it stands just after a body or an expression, and so perhaps at no call */
    bool is_private;   /* the engine's own helper, which no stack shows */
} call_frame;

typedef struct call_stack {
    int number; /* from 1; how lib/ holds one */
    size_t count;
    bool is_runners;  /* see runners.h */
    bool calls_tests; /* it ends in the part of a runner that calls tests and hooks */
    bool is_tests;    /* a package works for a test or a hook, with no line of the user's between */
    const struct call_stack *as_tests;
    /* The innermost frame outside node_modules, or else the innermost. */
    const call_frame *own;
    /* The function of lib/ or of the engine that the innermost frame is calling, or "". */
    const char *callee;
    frame_role callee_role;
    call_frame frames[]; /* innermost first, without lib/, natives and unmapped code */
} call_stack;

/* Whether lib/ is finding a place, which is no work of the program's. */
bool call_stack_is_busy(void);
/* The time that this thread has given to walks and to finding places. Others may read it too. */
_Atomic uint64_t *call_stack_spent_ns(void);

typedef enum {
    TO_USERS_LINE,    /* the innermost frame of the user's is the last; `callee` may be wrong */
    TO_USERS_CALLERS, /* and on, until lib/ is the caller */
    TO_ALL_CALLERS,
} stack_reach;

/* NULL if none of the program's code is running. For a watched thread. */
const call_stack *call_stack_capture_to(stack_reach reach);
/* To all callers. */
const call_stack *call_stack_capture(void);
/* The same, and adds up to `count` frames to `all`: those of lib/ and of natives too. */
const call_stack *call_stack_survey(int count, GPtrArray *all);

/* The same frames, with `is_tests` set. */
const call_stack *call_stack_as_tests(const call_stack *stack);

/* 0 stands for NULL. */
int call_stack_number(const call_stack *stack);
const call_stack *call_stack_by_number(int number);

/* Whether there is a stack, and it has a frame outside node_modules. */
bool call_stack_is_users(const call_stack *stack);
/* Whether their own frames are on one line. NULL is equal to itself alone. */
bool call_stack_same_line(const call_stack *a, const call_stack *b);

#endif
