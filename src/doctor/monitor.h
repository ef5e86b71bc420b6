/* The thread that minds the time-out, the signals, and a patient that does not come back. */
#ifndef RONDO_DOCTOR_MONITOR_H
#define RONDO_DOCTOR_MONITOR_H

#include <stdbool.h>
#include <stdint.h>

/* 0 or a negative errno. */
int monitor_start(void);
/* For a worker's, on the worker's thread and without the lock. */
void monitor_stop(void);
/* When the process was last told to stop, by a signal or the time-out; else 0. */
uint64_t monitor_stop_ns(void);
/* For a member that has reported: if a signal would have ended it by now, it does. */
void monitor_die_if_signalled(void);
bool monitor_was_interrupted(void);
/* When the program last heard such a signal, or 0. */
uint64_t monitor_interrupted_ns(void);

#endif
