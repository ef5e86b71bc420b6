/*
 * A keeper is the process between a tool and a run. It gives the run a temporary folder of its own
 * and adopts its orphans. When the run's first process ends, or the tool does in any way, it kills
 * all that is left and removes the folder. A lasting keeper does so for one run after another, each
 * a fork of itself.
 */
#ifndef RONDO_EXPLORE_KEEPER_H
#define RONDO_EXPLORE_KEEPER_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct keeper {
    pid_t pid;
    char *folder;  /* with no links in its path */
    int line;      /* to a lasting keeper; 0 for any other */
    int run_count; /* of a lasting keeper */
} keeper;

/*
 * Like fork, in a process with one thread: 0 in the run, which stays in the caller's group, and in
 * the caller the keeper's pid, or -1 with errno. The keeper passes the caller's signals on.
 */
pid_t keeper_fork(keeper *self);

/*
 * Starts a lasting keeper, which calls `prepare` with no standard streams. If that gives false, it
 * ends, and so does its first run, in failure. Returns as keeper_fork does, but 0 in each run,
 * which has its own group, and `order` filled in.
 */
pid_t keeper_open(keeper *self, bool (*prepare)(void *data), void *data, void *order, size_t size);
/* Has a lasting keeper start a run. SIGCHLD tells of its end. False with errno. */
bool keeper_order(keeper *self, const void *order, size_t size);
/* Ends a lasting keeper that has no run, if there is one. */
void keeper_close(keeper *self);

/* Whether keeper_finish would find the run ended. */
bool keeper_is_over(const keeper *self);

/*
 * Ends the run if it is not over, and waits until nothing of it is left. Gives the wait status of
 * its first process, and the processor time of all. False with errno. A keeper that has ended
 * is zeroed.
 */
bool keeper_finish(keeper *self, int *status, int64_t *processor_us);

/* In a process that adopts orphans: kills all below it, and removes the folder. */
void keeper_sweep(const char *folder);
/* Of all that this process has waited for. */
int64_t keeper_processor_us_of_runs(void);

/*
 * The caller goes on as a kept run. Its old process stands in for it: that passes signals on, and
 * ends as the run does. False with errno.
 */
bool keeper_enter(void);

#endif
