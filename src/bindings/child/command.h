/* What to start, as lib/types/bindings/child.d.ts describes it. */
#ifndef RONDO_BINDING_CHILD_COMMAND_H
#define RONDO_BINDING_CHILD_COMMAND_H

#include "runtime/runtime.h"

/* In a command's `fds`, beside descriptors. */
enum { COMMAND_NO_FD = -1, COMMAND_PIPE = -2 };

typedef struct {
    rondo_child_options options;
    int *pipes; /* this end of each pipe, or -1, by the child's number for the other end */
} command;

/* False if it threw. Call command_free either way. */
bool command_read(command *self, js_value description);
/* Makes the pipes and the child. The caller owns what is in `pipes`, also after a failure. */
int command_spawn(command *self, rondo_loop *loop, rondo_child *child, rondo_exit_fn *on_exit);
void command_free(command *self);

/* The native behind spawnSync. */
js_value command_run_sync(js_args args);

#endif
