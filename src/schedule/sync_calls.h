/*
 * Within a callback, actors meet at synchronous calls on what they share: files, and Atomics. A
 * schedule can pause an actor before one, and an actor that spins on one hands over.
 */
#ifndef RONDO_SYNC_CALLS_H
#define RONDO_SYNC_CALLS_H

#include "record/steer.h"

enum { MAX_CALLS_PAUSED_AT = 100 }; /* in one callback; explore's report gives the number */

/* The calls that follow are named from this key. */
void sync_calls_note_callback(uint64_t key);
/* A steerer's before_shared_call. */
void sync_calls_pass(const shared_call *call);

#endif
