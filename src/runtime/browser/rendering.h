/* The rendering step, which runs the animation frame callbacks at 60 Hz. */
#ifndef RONDO_BROWSER_RENDERING_H
#define RONDO_BROWSER_RENDERING_H

#include "page_task.h"

/* The script is over. This is the time of the first frame, which the others count from. */
void rendering_start(uint64_t now_ns);

page_task *rendering_request(void);
/* Gives up the frame if all its callbacks have been cancelled. */
void rendering_drop_if_unwanted(void);

/* The step waits its turn in the task queue, as a task that is no source. */
bool rendering_is_step(const page_task *task);
/* It is due, and the last frame was so long ago that it goes ahead of every task. */
bool rendering_is_urgent(uint64_t now_ns);
void rendering_run(uint64_t now_ns);

/* Once a frame is wanted, the only idle time is what the frame before it leaves over. */
bool rendering_allows_idle(uint64_t now_ns);

#endif
