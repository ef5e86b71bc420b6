/* A browser's event loop: each turn is one task, the rendering step or one idle callback. */
#ifndef RONDO_BROWSER_SCHEDULER_H
#define RONDO_BROWSER_SCHEDULER_H

/* Has the loop look again, after a task was added or cancelled. */
void scheduler_wake(void);

#endif
