/* Writing events (docs/trace-format.md): begin one, add its fields, send it. */
#ifndef RONDO_TRACE_EVENT_H
#define RONDO_TRACE_EVENT_H

#include "channel.h"
#include "json_text.h"
#include "record/watch.h"

#include <string.h>

typedef struct {
    int file, line, column; /* a line of 0 stands for no place */
} place;

/* For the calling thread, as all here is. `start_ns` is where time 0 lies on its clock. */
void events_open(trace_channel *channel, uint32_t actor, uint64_t start_ns);
void events_close(void);
/* True once the limit is reached or the last event is sent. Nothing is sent after that. */
bool events_are_over(void);
void events_end(void);

uint64_t events_time_us(uint64_t time_ns);
/* That of the latest event. */
uint64_t events_last_us(void);

void event_begin(const char *kind);
/* At the time of the one just sent, which spares reading the clock. */
void event_begin_alongside(const char *kind);
/* One that the channel's reader has to act on. */
void event_begin_noted(channel_note note, const char *kind);
/* One that belongs before the oldest open place of the channel, at that place's time. */
void event_begin_inserted(const char *kind, uint64_t time_us);

/* A busy server makes millions of fields a second. These are inline so that keys are constants. */
extern _Thread_local char *event_end; /* of the open one, with room for all fields but texts */

static inline void event_put(const char *bytes, size_t size)
{
    event_end = mempcpy(event_end, bytes, size);
}

static inline void event_key(const char *key)
{
    event_put(",\"", 2);
    event_put(key, strlen(key));
    event_put("\":", 2);
}

static inline void event_count(const char *key, uint64_t count)
{
    event_key(key);
    event_end = json_put_count(event_end, count);
}

static inline void event_flag(const char *key, bool flag)
{
    event_key(key);
    event_put(flag ? "true" : "false", flag ? strlen("true") : strlen("false"));
}

static inline void event_null(const char *key)
{
    event_key(key);
    event_put("null", strlen("null"));
}

/* One of rondo's own words, which is short and needs no escapes. */
static inline void event_term(const char *key, const char *term)
{
    event_key(key);
    char *out = event_end;
    for (*out++ = '"'; *term; term++)
        *out++ = *term;
    *out++ = '"';
    event_end = out;
}

void event_word(const char *key, const char *text); /* left out if NULL */
void event_text(const char *key, const char *text, size_t size);
void event_string(const char *text, size_t size); /* a value alone */
void event_place(place at);
/* Whether it is in the trace. */
bool event_send(void);

void event_send_mark(void);
void event_send_close(uint64_t mark);
void event_send_pid(channel_note note, int pid);

/* Announces a file when it is first met, so ask before beginning an event. `text` may be NULL. */
int event_file_id(const char *path, const char *text, size_t size);
place event_place_of(const call_stack *stack);
const char *event_queue_name(int queue);

#endif
