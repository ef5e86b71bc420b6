/*
 * Which actor runs, and when time passes. An actor keeps the baton until it would sleep. It then
 * goes to the oldest that has not looked for work since anything happened. When all have, the clock
 * moves.
 */
#ifndef RONDO_TURNS_H
#define RONDO_TURNS_H

#include "actors.h"

/* For an actor that has joined a launch: returns with its first turn. */
void turns_await_first(void);
/* The caller has done something that may give another actor work. */
void turns_note_activity(void);
/* After a call that may have blocked, and before each poll. */
void turns_resume(void);

/*
 * Returns when the caller should look for work again. While time passes at its real speed,
 * `nap`, which may be NULL, can wait in the kernel; it returns false if it cannot.
 */
void turns_wait(const actor_wait *wait, bool (*nap)(uint64_t duration_ns));
/* The others go on meanwhile. */
void turns_sleep_until(uint64_t time_ns);
/* Lets the others run what they have, for one that never sleeps. */
void turns_yield(void);

/* A rondo_clock's now_ns and sleep. */
uint64_t turns_now_ns(void *data);
void turns_pass_time(void *data, uint64_t duration_ns);

#endif
