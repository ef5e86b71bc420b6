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

/* In the run's first process. Both must outlive the run; `log` may be NULL. False with errno. */
bool tree_make(const schedule *plan, run_log *log);
/*
 * Puts both where tree_join finds them, for a process that has not inherited them. The caller
 * closes the name's descriptor. False with errno.
 */
bool tree_offer(const schedule *plan, const run_log *log, memory_name *name);
/* In any other. False if that run is over, or out of this process's reach. */
bool tree_join(memory_name name);
memory_name tree_name(void);

const schedule *tree_plan(void);
/* NULL unless the run is one of a search. */
run_log *tree_log(void);
/* From where the run began, so that it is the same in another checkout. For g_free. */
char *tree_relative_path(const char *path);

/* TREE_PART_SIZE bytes, zeroed at first. */
void *tree_part(tree_part_id id);

#endif
