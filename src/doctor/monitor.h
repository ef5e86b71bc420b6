/* The thread that minds the time-out, the signals, and a main thread that does not come back. */
#ifndef RONDO_DOCTOR_MONITOR_H
#define RONDO_DOCTOR_MONITOR_H

#include <stdbool.h>

/* 0 or a negative errno. */
int monitor_start(void);
bool monitor_was_interrupted(void);

#endif
