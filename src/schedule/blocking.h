/*
 * The virtual time that a synchronous call takes when it waits for something outside the run, such
 * as a child or a FIFO. Only the real clock knows how long that is, and three things keep the
 * machine's load out of the result: it is rounded up to a coarse step, the runs of a search reuse
 * what the first one measured, and it is logged as an arrival, which a replay follows.
 */
#ifndef RONDO_BLOCKING_H
#define RONDO_BLOCKING_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;
    uint64_t key;
    int64_t began_us;
    long sleeps;
    uint64_t subject; /* may be set: a hash of what is waited for, which other runs must match */
} blocking_wait;

/* For the parent of many runs, before it forks. As in GLib, lack of memory is fatal. */
void blocking_share_lengths(void);
void blocking_note_callback(uint64_t key);

/* `name` is a literal. */
blocking_wait blocking_begin(const char *name);
/* Whether the thread has slept since, and not merely lost its processor. */
bool blocking_has_slept(const blocking_wait *wait);
/* Moves the clock. A call that has not waited takes no time, unless it did in the run replayed. */
void blocking_end(const blocking_wait *wait, bool has_waited);

#endif
