/* Starting a program. This part knows nothing of the loop. */
#ifndef RONDO_LOOP_LAUNCH_H
#define RONDO_LOOP_LAUNCH_H

#include <rondo/child.h>

/* Returns the new process's id, or a negative errno. */
pid_t launch_program(const rondo_child_options *options);

/* Starts a thread on which no signal is handled. With a NULL `thread`, it is detached. */
int launch_thread(pthread_t *thread, void *(*run)(void *data), void *data);

#endif
