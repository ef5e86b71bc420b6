/*
 * Tells a program from its runner: the package manager, test runner or transpiler that starts it
 * and works beside it. For any thread.
 */
#ifndef RONDO_RUNNERS_H
#define RONDO_RUNNERS_H

#include "call_stack.h"

bool is_runners_file(const char *file);
/* A runner's spy or helper, through which the program's own calls pass. */
bool is_go_betweens_file(const char *file);
bool is_test_runners_file(const char *file);
/* Whether going outward, a frame of a runner comes before any of the user's. It may be NULL. */
bool is_runners_stack(const call_stack *stack);

#endif
