/* Writing events (docs/trace-format.md): begin one, add its fields, send it. */
#ifndef RONDO_TRACE_EVENT_H
#define RONDO_TRACE_EVENT_H

#include "channel.h"
#include "runtime/watch.h"

typedef struct {
    int file, line, column; /* a line of 0 stands for no place */
} place;

void events_open(trace_channel *channel, uint64_t limit);
/* True once the limit is reached or the last event is sent. Nothing is sent after that. */
bool events_are_over(void);
void events_end(void);

uint64_t events_time_us(uint64_t time_ns);
/* That of the latest event. */
uint64_t events_last_us(void);

void event_begin(const char *kind);
/* At the time of the one just sent, which spares reading the clock. */
void event_begin_alongside(const char *kind);
/* One that belongs before the oldest open place of the channel, at that place's time. */
void event_begin_inserted(const char *kind, uint64_t time_us);
void event_count(const char *key, uint64_t count);
void event_flag(const char *key, bool flag);
void event_null(const char *key);
void event_word(const char *key, const char *text); /* left out if NULL */
void event_text(const char *key, const char *text, size_t size);
void event_place(place at);
void event_send(void);

void event_send_mark(void);
void event_send_close(uint64_t mark);

/* Announces a file when it is first met, so ask before beginning an event. `text` may be NULL. */
int event_file_id(const char *path, const char *text, size_t size);
place event_place_of(const call_stack *stack);
const char *event_queue_name(int queue);

#endif
