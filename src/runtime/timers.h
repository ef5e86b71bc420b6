/* Node's timers: a first-in first-out list for each delay, all served by one timer of the loop. */
#ifndef RONDO_TIMERS_H
#define RONDO_TIMERS_H

#include "tasks.h"

void timers_open(rondo_loop *loop);
void timers_close(void);

/*
 * Starts a timer, counting from `start_ms` by the loop's clock. Given the slot of one that is
 * waiting, it restarts that. Returns the slot, or NO_TASK if there is no memory.
 */
task_slot timers_start(task_slot slot, uint32_t delay_ms, uint64_t start_ms, bool referenced);
void timers_cancel(task_slot slot);
void timers_set_referenced(task_slot slot, bool referenced);
size_t timers_referenced_count(void);

/* When the newest timer with this delay is due; 0 if there is none. */
uint64_t timers_last_deadline_ms(uint32_t delay_ms);

#endif
