/*
 * Pool steps that may wait for the other end of a FIFO, a pipe or a terminal. On the loop's thread
 * they would stop the run, so one that cannot end at once is parked: it keeps its place in the
 * pool, and the loop goes on. It is looked at only where the pool takes steps, once all that can
 * move has moved, so the machine's load does not decide where it ends.
 */
#ifndef RONDO_PARKING_H
#define RONDO_PARKING_H

#include "peers.h"
#include "record/steer.h"

/* A steerer's try_peer_call. */
bool parking_try(rondo_source *request, const peer_call *call);

bool parking_has(const rondo_source *request);
/* Of a request that is parked: whether its step would now end. */
bool parking_can_end(const rondo_source *request);
bool parking_any_can_end(void);
bool parking_is_empty(void);
/* Adds those whose other end may be outside the run. */
void parking_add_to_survey(peer_survey *survey);

#endif
