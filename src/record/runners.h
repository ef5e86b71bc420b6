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
/*
 * Says in a new stack whose it is. It is a runner's if going outward, a frame of one comes before
 * any of the user's, unless that frame has called a package as a test or a hook.
 */
void runners_classify(call_stack *stack);

#endif
