/* Requests that waited long for a thread of the pool, and what held the threads meanwhile. */
#ifndef RONDO_DOCTOR_POOL_WAITS_H
#define RONDO_DOCTOR_POOL_WAITS_H

#include "sources.h"

void pool_waits_note_done(const tracked *request);
/* Adds the requests that still wait. */
void pool_waits_diagnose(GPtrArray *findings, uint64_t now_ns);

#endif
