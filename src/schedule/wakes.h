/*
 * Late wake-ups. A process that sleeps until a timer may get its processor back well after that
 * time. It then finds several timers due in one pass, or I/O ready ahead of the timer.
 */
#ifndef RONDO_WAKES_H
#define RONDO_WAKES_H

#include "loop/embedding.h"

/* An idle wait has lasted its whole time. True if it has now lasted longer. */
bool wakes_oversleep(void);
/* Poll lets through an event that came during an idle wait, and was not held. */
void wakes_note_event(void);
/* One of the program's callbacks has ended. */
void wakes_note_callback(void);

#endif
