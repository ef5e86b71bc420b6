/*
 * A keeper is the process between a tool and a run. It gives the run a temporary folder of its own
 * and adopts its orphans. When the run's first process ends, or the tool does in any way, it kills
 * all that is left and removes the folder.
 */
#ifndef RONDO_EXPLORE_KEEPER_H
#define RONDO_EXPLORE_KEEPER_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    char *folder; /* with no links in its path */
} keeper;

/*
 * Like fork, in a process with one thread: 0 in the run, which stays in the caller's group, and in
 * the caller the keeper's pid, or -1 with errno. The keeper passes the caller's signals on.
 */
pid_t keeper_fork(keeper *self);

/*
 * Ends the run if it is not over, and waits until nothing of it is left. Gives the wait status of
 * its first process, and the processor time of all. False with errno.
 */
bool keeper_finish(keeper *self, int *status, int64_t *processor_us);

/*
 * The caller goes on as a kept run. Its old process stands in for it: that passes signals on, and
 * ends as the run does. False with errno.
 */
bool keeper_enter(void);

#endif
