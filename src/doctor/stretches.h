/* A stretch is one callback and its drain: the time for which the loop can do nothing else. */
#ifndef RONDO_DOCTOR_STRETCHES_H
#define RONDO_DOCTOR_STRETCHES_H

#include "samples.h"
#include "sources.h"

void stretches_start(void);
/* `source` is NULL for the time between callbacks. */
void stretch_begin(const tracked *source, uint64_t now_ns);
void stretch_end(uint64_t now_ns);
/* Ends it, and begins another in the same callback. */
void stretch_divide(uint64_t now_ns);

/* A timer that is cleared at the end of a block has waited all the same. */
void stretch_note_ended(const tracked *source);

bool stretch_needs_sample(uint64_t now_ns);
uint64_t stretch_sampled_ns(void);
/* The busy time since a sample became due. */
uint64_t stretch_overdue_ns(uint64_t now_ns);
void stretch_add_sample(sample taken, uint64_t now_ns);
/* The thread has stalled since the last sample, and nobody knows where. */
void stretch_note_unseen_stall(void);
void stretch_note_queuer(const call_stack *queuer, source_kind queued);

bool stretch_is_in_callback(void);
/* With no name between callbacks. Its detail lasts only as long as the stretch. */
const mention *stretch_callback(void);
/* 0 while the loop sleeps. */
uint64_t stretch_began_ns(void);
uint64_t stretch_busy_ns(uint64_t now_ns);

/* The I/O that waited for a block is known only once the next poll has found it ready. */
void stretches_note_poll(void);
void stretches_note_ready(const tracked *source);

/* Adds what the running stretch shows, gives the blocked stacks, and returns the slowest callbacks
 * as mentions. */
GArray *stretches_diagnose(GPtrArray *findings, GArray **blocked, uint64_t now_ns, bool is_ongoing);

#endif
