/* A replay's list of outside events, each of which is let in where it came before. */
#ifndef RONDO_ARRIVALS_H
#define RONDO_ARRIVALS_H

#include "run_log.h"

/* The most that the runtime reads of a stream at once. */
enum { FULL_READ_SIZE = 64 * 1024 };

/* The actor's places and times count from here on. */
void arrivals_begin_stretch(uint64_t key);
/* One of the program's callbacks begins. */
void arrivals_note_callback(void);
/* Makes an entry that of an arrival, which comes now. */
void arrivals_place(log_entry *entry);

/* Whether the list still rules. */
bool arrivals_are_replayed(void);
/* For a program that has been changed, and waits where the recorded one went on. */
void arrivals_end_replay(void);

/* The one with this key, come or not; or NULL. */
const arrival *arrivals_find(uint64_t key);
/* The first that has not come, or NULL. */
const arrival *arrivals_awaited(void);
/* How many of `*due` belong in this poll. */
size_t arrivals_due(const arrival *const **due);
/* When it is to come, by the virtual clock. */
uint64_t arrival_time_ns(const arrival *awaited);

/* Whether an event with this key, and this many bytes to read, is that arrival in full. */
bool arrival_has_come(const arrival *awaited, uint64_t key, int unread_size, int64_t waited_us);
const arrival *arrivals_take(void);
/* How much to read for it, if the stream's next event would have `next_key`. */
uint32_t arrival_read_size(const arrival *taken, uint32_t unread_size, uint64_t next_key);

#endif
