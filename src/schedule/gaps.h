/*
 * Finds the places in a steered run where Node could have done something that no departure can
 * express. Each rule stands alone, and goes when a kind of departure comes to cover it.
 */
#ifndef RONDO_GAPS_H
#define RONDO_GAPS_H

#include "loop/embedding.h"
#include "run_log.h"

typedef struct {
    /* The gap is at `place`, which may be NULL. `rival` is what a timer could have overtaken. */
    void (*on_gap)(note_kind kind, rondo_source *place, rondo_source *rival, uint64_t ms);
    /* False for housekeeping, and for a test runner's time-out. */
    bool (*is_programs_timer)(const rondo_source *timer);
} gap_listener;

/* Until this is called, the rest do nothing. The listener must outlive the run. */
void gaps_start(const gap_listener *listener, uint32_t max_delay_ms);

void gaps_notice(rondo_notice notice, rondo_source *source, int64_t value);
/* Poll lets through an event that can be held, and that has been ready since `since_ns`. */
void gaps_note_event(rondo_source *source, uint64_t since_ns, bool is_outside);
/* A stream's read, or its write, could be cut where no choice is listed. */
void gaps_note_untried_cuts(note_kind kind, rondo_source *stream);
/* A request waits for the other end of its file, where anyone may be. */
void gaps_note_stranger(rondo_source *request);
/* Synchronous calls have twice met a request that is paused between its steps. */
void gaps_note_resumption(rondo_source *request);
/* A child is, or has started, a program that is not rondo. */
void gaps_note_outside_child(rondo_source *child);
/* There were more delays to choose from than the log lists. `source` may be NULL. */
void gaps_note_unlisted_choices(rondo_source *source);

#endif
