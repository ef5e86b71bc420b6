/* Dates by the virtual clock and by the system's, which stamps files. All are since 1970. */
#ifndef RONDO_CALENDAR_H
#define RONDO_CALENDAR_H

#include <stdint.h>

void calendar_start(int64_t start_date_ms);
/* The virtual clock is about to move, and has moved. */
void calendar_note_time(void);
/* Before another process starts, so that its stamps tell which side of a skip they are on. */
void calendar_settle(void);

/* In whole milliseconds, as Date.now() is, so that no stamp is ahead of that. */
int64_t calendar_now_ns(void);
/* When, for the program, the system made this stamp. */
int64_t calendar_from_system_ns(int64_t stamp_ns);
/* The stamp to store for a date that the program gives. */
int64_t calendar_to_system_ns(int64_t date_ns);

#endif
