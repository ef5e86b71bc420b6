/*
 * Where a thread is when a built-in, such as a regular expression, does not return. The engine
 * cannot be interrupted there, so the stack is read in a forked copy of the thread. That may crash
 * or hang, and the program is none the worse.
 */
#ifndef RONDO_DOCTOR_STALLS_H
#define RONDO_DOCTOR_STALLS_H

#include "samples.h"

/* On the patient's thread. `look` is called in the copy. */
void stalls_start(sample (*look)(void));
/* For the monitor, before a report. It takes the lock, and adds a sample if there is a stall. */
void stalls_sample(void);

#endif
