/* Runs an actor's loop in virtual time, in the order that the run's schedule says. */
#ifndef RONDO_STEERING_H
#define RONDO_STEERING_H

#include "launches.h"
#include "record/watch.h"
#include "run_log.h"

/*
 * Takes over the loop's clock and chooser, for an actor whose turn it is. `by` started it, and is
 * NULL for the first. `on_missing` is told what a replay has waited for in vain, and does not
 * return.
 */
void steering_start(rondo_loop *loop, launch *by, void (*on_missing)(const arrival *awaited));

/* A watch_listener's on_notice and on_test. */
void steering_notice(rondo_notice notice, source_record *record, int64_t value);
void steering_note_test(const test_event *event);
/* The program has read the clock, which moves it a little. */
void steering_note_clock_read(void);
/* The thread is about to block within a callback, and the pool goes on without it. */
void steering_work_while_blocked(void);

/* Takes every step that the pool can, and waits for those that are held. */
void steering_drain_pool(void);

/* Asked once, if the first turn is about to wait for a timer. */
bool steering_hurries_first_turn(void);
/* Asked whenever a page begins to wait for a frame. */
uint32_t steering_frame_delay_ms(uint64_t due_ms);

/* One function may hear of each departure as it takes effect. */
void steering_hear_departures(void (*on_departure)(const departure *taken));

/* The first departure that has not been taken as written, or NULL. */
const departure *steering_first_misfit(void);

#endif
