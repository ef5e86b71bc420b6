/* Tasks with a delay: setTimeout and setInterval with their clamp, and the rest. */
#ifndef RONDO_BROWSER_PAGE_TIMERS_H
#define RONDO_BROWSER_PAGE_TIMERS_H

#include "page_task.h"

page_task *page_timer_start(uint32_t delay_ms, bool repeats);
/* For what is no timer: it is not clamped, and is not precise. */
void page_timer_delay(page_task *task, uint32_t delay_ms);

/* Runs a task of any kind, so that the timers which it sets know how deeply they are nested. */
void page_timer_run(page_task *task);

#endif
