/* Departures that move the clock on: slow and late callbacks, pauses, late wake-ups and frames. */
#ifndef RONDO_STALLS_H
#define RONDO_STALLS_H

#include "steering.h"

/* For each actor. */
void stalls_start_actor(void);

/* The stalls and an actor's pauses in one scope share the longest delay. */
void stalls_enter_scope(rondo_source *source);
uint32_t stalls_left_ms(void);
uint32_t stalls_left_ms_of(rondo_source *source);
void stalls_spend(uint64_t ms);

void stalls_note_phase(rondo_phase phase);
/* `entry` is the callback's in the log, or NULL. */
void stalls_enter_callback(uint64_t key, rondo_source *source, const log_entry *entry);
void stalls_leave_callback(void);
/* Whether it waits for the running callback to end. */
bool stalls_is_pending(const departure *wanted);
/* A timer has been set, or set again. */
void stalls_note_deadline(rondo_source *timer, uint64_t deadline_ms);
/* If the schedule has a late wake-up for this timer, sleeps on and returns true. */
bool stalls_wake_late(uint64_t key, rondo_source *timer, uint64_t due_ms);

#endif
