/* A replay's list of outside events, each of which is let in where it came before. */
#ifndef RONDO_ARRIVALS_H
#define RONDO_ARRIVALS_H

#include "schedule.h"

void arrivals_start(const schedule *plan);

/* Whether the list still rules, once `position` callbacks have run. */
bool arrivals_are_replayed(uint64_t position);
/* For a program that has been changed, and waits where the recorded one went on. */
void arrivals_end_replay(void);

/* Whether any has this key, come or not. */
bool arrivals_include(uint64_t key);
/* The first that has not come, or NULL. */
const arrival *arrivals_awaited(void);
/* How many, from `*first` on, belong in this poll. */
size_t arrivals_due(uint64_t position, const arrival **first);

/* Whether an event with this key, and this many bytes to read, is that arrival in full. */
bool arrival_has_come(const arrival *awaited, uint64_t key, int unread_size, int64_t waited_us);
const arrival *arrivals_take(void);

#endif
