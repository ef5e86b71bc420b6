/* Immediates: a first-in first-out queue, of which each check phase runs a snapshot. */
#ifndef RONDO_IMMEDIATES_H
#define RONDO_IMMEDIATES_H

#include "tasks.h"

int immediates_open(rondo_loop *loop);
void immediates_close(void);

/* The loop's first run has ended, so no later turn counts as the first, even if it had none. */
void immediates_end_startup(void);

/* Returns its slot, or NO_TASK if there is no memory. */
task_slot immediates_add(void);
/* The same for the runtime's own work. It is unreferenced, and runs in a scope before the others.
 */
task_slot immediates_add_ahead(void);
void immediates_cancel(task_slot slot);
void immediates_set_referenced(task_slot slot, bool referenced);
size_t immediates_referenced_count(void);

#endif
