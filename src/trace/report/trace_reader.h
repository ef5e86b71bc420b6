/*
 * Reads a trace (docs/trace-format.md) as a stream of checked events. It holds only the items that
 * have not ended and the names of files, kinds and queues, and is safe against any bytes.
 */
#ifndef RONDO_TRACE_READER_H
#define RONDO_TRACE_READER_H

#include "record/kinds.h"
#include "trace_format.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    const char *file; /* a short name, which lasts as long as the reader; NULL for no place */
    uint64_t line, column;
} trace_place;

/* Valid until it has ended and its callback is over. Its strings are empty where unknown. */
typedef struct {
    uint64_t id, by, runs;
    uint64_t delay_ms; /* a timer's */
    source_kind kind;
    source_class is;
    char *name, *detail;
    const char *kind_name, *queue; /* the queue that it is in */
    trace_place at;
    bool keeps_alive, is_built_in;
    bool is_beat;  /* an interval's, after its first */
    uint64_t mark; /* the visitor's own */
} trace_item;

/* A process or a worker. It lasts as long as the reader. */
typedef struct {
    uint64_t number; /* 0 for the first */
    trace_actor kind;
    const char *name;
    void *state; /* the visitor's own, which it frees */
} trace_lane;

typedef struct {
    trace_kind kind;
    trace_lane *actor;
    trace_loop loop;
    uint64_t number, time_us; /* the header is number 0 */
    trace_item *item; /* the one that it is about, as it was before the event unless it is made */
    trace_item *running; /* whose callback this event is part of, `run` and `done` included */
    trace_place at;
    /* Its JSON, with no line break. NULL for the cut that stands for a missing end. */
    const char *json;
    size_t json_size;
    struct json_t *fields;
    bool has_derived_fields; /* which `json` lacks, as an earlier rondo wrote it */
} trace_event;

/* A field of an event. One that is missing or of another type is empty, 0 or false. */
const char *trace_text(const trace_event *event, const char *key);
size_t trace_text_size(const trace_event *event, const char *key);
uint64_t trace_count(const trace_event *event, const char *key);
bool trace_flag(const trace_event *event, const char *key);
/* One of the format's fixed words, as a value of the field's enum. */
int trace_term(const trace_event *event, const char *key);

typedef struct trace_reader trace_reader;
typedef void trace_visitor(void *data, const trace_event *event);

/* It frees `data` with itself, unless `free_data` is NULL. */
trace_reader *trace_reader_new(trace_visitor *visit, void *data, GDestroyNotify free_data);
void trace_reader_free(trace_reader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trace_reader, trace_reader_free)

/* Takes the next line. False if it was refused, and so not visited. */
bool trace_reader_take(trace_reader *self, const char *line, size_t size);
/*
 * Takes a whole stream, up to the first line that is refused. After success the last event is
 * `exit` or `cut`: where the stream stops short, a cut whose `why` is "truncated".
 */
bool trace_reader_read(trace_reader *self, FILE *stream);
/* Why the last of those failed, worded to follow the file's name. */
const char *trace_reader_problem(const trace_reader *self);

/* The first actor's items that have not ended, oldest first. The caller frees the list. */
GList *trace_reader_items(const trace_reader *self);

#endif
