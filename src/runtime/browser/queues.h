/* A page's task queues, and Chromium's way of choosing among them. */
#ifndef RONDO_BROWSER_QUEUES_H
#define RONDO_BROWSER_QUEUES_H

#include "page_task.h"

void queues_open(void);
void queues_close(void);

void queues_post(page_task *task);
/*
 * It is queued between tasks, once its deadline has passed. Among those that are found due
 * together, one that is not precise counts as due a little later.
 */
void queues_post_at(page_task *task, uint64_t deadline_ns, bool is_precise);
/* It keeps its age, and so may land in the middle of its new queue. */
void queues_set_priority(page_task *task, task_priority priority);

/* For the one task that comes from outside, and so is queued on time even while another runs. */
void queues_expect(page_task *task, uint64_t deadline_ns);
/* Takes it out, whether or not it has come. */
void queues_withdraw(page_task *task);

/* Queues what is due. */
void queues_admit(uint64_t now_ns);
/* Takes out the task to run next; NULL if none is queued. */
page_task *queues_take(void);
uint64_t queues_next_deadline_ns(void);

#endif
