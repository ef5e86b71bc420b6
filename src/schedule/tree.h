/*
 * The memory that a steered run's processes share. Each module that has state in common with the
 * others keeps it in a part of its own. Only the actor whose turn it is may change a part, unless
 * its module says otherwise.
 */
#ifndef RONDO_TREE_H
#define RONDO_TREE_H

#include "run_log.h"

typedef enum {
    PART_CLOCK,
    PART_CALENDAR,
    PART_ACTORS,
    PART_TURNS,
    PART_LAUNCHES,
    PART_DEPARTURES,
    PART_PORTS,
    PART_BLOCKING,
    PART_LATENCIES,
    PART_WRITES,
    PART_MISFIT,
    PART_COUNT
} tree_part_id;

enum { TREE_PART_SIZE = 4 << 20 };

/* A run that is forked from an older process finds these among explore's descriptors. */
typedef struct {
    memory_name plan;
    int output_fd, errors_fd;
} run_order;
/* Returns in each such run, with `order` filled in. All have `folder` for their temporary files. */
typedef void fork_server(const char *folder, run_order *order);

/* In the run's first process. Both must outlive the run; `log` may be NULL. False with errno. */
bool tree_make(const schedule *plan, run_log *log);
/*
 * Puts both where tree_join finds them, for a process that has not inherited them. The caller
 * closes the name's descriptor. False with errno.
 */
bool tree_offer(const schedule *plan, const run_log *log, memory_name *name);
/* In any other. False if that run is over, or out of this process's reach. */
bool tree_join(memory_name name);
/*
 * In a fork of a run's only process: goes on by the plan and log that were offered, with a copy of
 * the parts. Every address stays as it was. Neither plan may have arrivals. False on failure.
 */
bool tree_move(memory_name offered);
memory_name tree_name(void);

const schedule *tree_plan(void);
/* NULL unless the run is one of a search. */
run_log *tree_log(void);
/* From where the run began, so that it is the same in another checkout. For g_free. */
char *tree_relative_path(const char *path);

/* TREE_PART_SIZE bytes, zeroed at first. */
void *tree_part(tree_part_id id);

#endif
