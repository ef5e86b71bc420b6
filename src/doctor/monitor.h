/* The thread that minds the time-out, the signals, and a main thread that does not come back. */
#ifndef RONDO_DOCTOR_MONITOR_H
#define RONDO_DOCTOR_MONITOR_H

#include <stdbool.h>
#include <stdint.h>

/* 0 or a negative errno. */
int monitor_start(void);
bool monitor_was_interrupted(void);
/* When the program last heard such a signal, or 0. */
uint64_t monitor_interrupted_ns(void);

#endif
