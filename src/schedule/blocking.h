/*
 * The virtual time that a synchronous call takes when it waits for something outside the run, such
 * as a child or a FIFO. Only the real clock knows how long that is, and three things keep the
 * machine's load out of the result: it is rounded up to a coarse step, the runs of a search reuse
 * what the first one measured, and it is logged as an arrival, which a replay follows.
 */
#ifndef RONDO_BLOCKING_H
#define RONDO_BLOCKING_H

#include <rondo/loop.h>

/* For the parent of many runs, before it forks. As in GLib, lack of memory is fatal. */
void blocking_share_lengths(void);
/* In each process of a run. */
void blocking_start(bool is_first);
void blocking_note_callback(uint64_t key);

/* These are a steerer's begin_wait, has_slept, end_wait, adopt_loop and wait_for_thread. */
void blocking_begin(const char *name, char *const *command);
bool blocking_has_slept(void);
void blocking_end(bool has_waited);
void blocking_adopt_loop(rondo_loop *loop, int pid);
void blocking_wait_for_thread(bool (*is_over)(void *data), void *data, double timeout_ms);

#endif
