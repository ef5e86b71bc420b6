/* Chooses the steps of a steered loop's pool, and counts the threads that held requests keep. */
#ifndef RONDO_POOL_STEPS_H
#define RONDO_POOL_STEPS_H

#include "steering.h"

void pool_steps_start(rondo_loop *loop);
/* A rondo_chooser's next_step. */
rondo_work *pool_steps_next(void *data, rondo_work *const *started, size_t count);
/* A request that has yet to start, and that conflicts with this; or NULL. If `most` of them do not,
 * the next is taken to. */
rondo_source *pool_steps_find_rival(const touch *touched, size_t most);
void pool_steps_note_sleep(void);
/* Its event has been let through, so it gives up any thread that it kept. */
void pool_steps_note_event(rondo_source *source);

#endif
