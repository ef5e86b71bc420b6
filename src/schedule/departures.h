/* Which of a schedule's departures are waiting, in effect or over, and the log of what happens. */
#ifndef RONDO_DEPARTURES_H
#define RONDO_DEPARTURES_H

#include "steering.h"

/* For each actor. */
void departures_start(void);
/* Then, for one that the program started: lets the time of its start-up pass. */
void departures_start_up(void);

/*
 * Whether this must wait. The first asking begins its hold. The holds of one operation share the
 * longest delay, which counts from `*since_ns`; that is set if it is 0.
 */
bool departures_hold(uint64_t key, rondo_source *source, uint64_t *since_ns);
/* Whether it has a hold that is not over, without beginning that. */
bool departures_will_hold(uint64_t key);
/* A request that is held between its steps, and that conflicts with this; or NULL. */
rondo_source *departures_find_paused_rival(const touch *touched);
/* When the next hold ends by itself; UINT64_MAX if none is in effect. */
uint64_t departures_next_release_ns(void);
/* Rises with each release. */
uint64_t departures_release_count(void);

/* Logs what has happened and ends the holds that waited for it. The entry may be NULL. */
log_entry *departures_pass(log_type type, uint64_t key, rondo_source *source);
/* The same for a synchronous call, of this name, that has waited. */
void departures_pass_wait(uint64_t key, const char *name);
/* The same for one on what actors share, after any pause. The steps of a call have one `serial`. */
void departures_pass_call(uint64_t key, departure_kind kind, event_subject about, uint64_t serial,
                          bool is_users, const touch *touched);
/* Whether the log has a use for a synchronous call that cannot be held, and the logging of one. */
bool departures_want_touch(const touch *touched);
void departures_note_touch(event_subject about, const touch *touched);

/* Names a source for a choice that may be offered after its end. */
log_entry departures_place(uint64_t key, rondo_source *source);
void departures_offer(const log_entry *place, departure_kind kind, uint32_t ms);

/* The schedule's departure there, or NULL. `source` may be NULL. */
const departure *departures_find(departure_kind kind, uint64_t key, rondo_source *source);
/* Logs that one which is no hold has been made. */
void departures_make(const departure *found);

/* For a departure that takes no time: logs the choice, and may return NULL. */
log_entry *departures_add_choice(departure_kind kind, uint64_t key, rondo_source *source);
/* The same departure, if the schedule has it. It has then been made. */
const departure *departures_take(departure_kind kind, uint64_t key, rondo_source *source);

/* Follows phases and callbacks, for stalls.h too. */
void departures_notice(rondo_notice notice, rondo_source *source, int64_t value);
/* How many of the program's callbacks have begun in this actor. */
uint64_t departures_position(void);

size_t departures_log_count(void);
/* Gives a line, or none, to those entries of a socket's exchanges whose writer is not known,
 * or to all. */
void departures_place_request(uint64_t socket_id, size_t from, size_t to, bool even_writers,
                              exchange_line whose, const call_stack *line);

#endif
