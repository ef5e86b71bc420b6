/* When an actor's timers are due, by the loop's clock. */
#ifndef RONDO_DEADLINES_H
#define RONDO_DEADLINES_H

#include "loop/embedding.h"

typedef struct {
    uint64_t deadline_ms, position;
    uint64_t age_rank; /* orders those that are due together, alike in every run */
    rondo_source *timer;
    bool is_runners;
} deadline;

/* NULL if the source has none. It lasts until the next change. */
const deadline *deadlines_of(rondo_source *source);
/* `position` counts callbacks. */
void deadlines_set(rondo_source *timer, uint64_t deadline_ms, uint64_t position);
/* Any source may be given. False if it had none. */
bool deadlines_remove(rondo_source *timer);

/* Whether a timer keeps the loop alive: one of the program's or, with `is_runners`, a runner's. */
bool deadlines_keep_alive(bool is_runners);

/* The rest see only the program's timers. The earliest after `after_ms`, among those set before
 * `position`; 0 if there is none. */
uint64_t deadlines_next_ms(uint64_t after_ms, uint64_t position);
/* The same among the timers that `counts` accepts, if it is given; NULL if there is none. */
const deadline *deadlines_find(uint64_t after_ms, uint64_t position,
                               bool (*counts)(const rondo_source *timer));

#endif
