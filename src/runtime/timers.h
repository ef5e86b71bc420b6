/* A program's timers. Which fires next, and when the drain runs, depends on the ordering. */
#ifndef RONDO_TIMERS_H
#define RONDO_TIMERS_H

#include "tasks.h"

typedef struct {
    void (*open)(rondo_loop *loop);
    void (*close)(void);
    /*
     * Starts a timer, counting from `start_ms` by the loop's clock. Given the slot of one that is
     * waiting, it restarts that. Returns the slot, or NO_TASK if there is no memory. `repeats` is
     * for the record alone: lib/ starts each beat of an interval.
     */
    task_slot (*start)(task_slot slot, double delay_ms, uint64_t start_ms, bool referenced,
                       bool repeats);
    /* NO_TASK stands for one that has fired, and has the delay of the one that is running. */
    void (*cancel)(task_slot slot);
    void (*set_referenced)(task_slot slot, bool referenced);
    size_t (*referenced_count)(void);
    /* When the newest 1 ms timer is due; 0 if there is none. */
    uint64_t (*shortest_deadline_ms)(void);
} timer_rules;

extern const timer_rules node_timers, node10_timers;

#endif
