/*
 * Turns the lines of a channel into the events of a trace. It puts microtasks in their places, says
 * whose each event is, numbers the messages, and ends the actors that could not say so themselves.
 */
#ifndef RONDO_TRACE_MERGE_H
#define RONDO_TRACE_MERGE_H

#include "channel.h"

/* Where the events go. */
typedef struct {
    void *data;
    /* Gets each event, as JSON with no line break. False refuses the rest. */
    bool (*on_line)(void *data, const char *line, size_t size);
    /* May be NULL. If not, it may get many events at once, with their line breaks. */
    bool (*on_lines)(void *data, const char *lines, size_t size);
    /* May be NULL. Called whenever all that has come has been handed over. */
    void (*on_pause)(void *data);
    /* May be NULL. The trace is about to be cut at this many events. */
    void (*on_limit)(uint64_t limit);
} trace_sink;

typedef struct trace_merge trace_merge;

trace_merge *trace_merge_new(trace_channel *channel, trace_sink sink);
void trace_merge_free(trace_merge *self);

/* Takes some of what has been written, and gives its size. */
size_t trace_merge_read(trace_merge *self);
/* Hands over the events that wait for microtasks, which will then be marked as late. */
void trace_merge_release(trace_merge *self);
/* Takes all the rest. False if the trace has no last event, and so needs a cut. */
bool trace_merge_finish(trace_merge *self);
void trace_merge_cut(trace_merge *self, const char *line, size_t size);
bool trace_merge_has_met_limit(const trace_merge *self);
bool trace_merge_is_refused(const trace_merge *self);
/* Each process of the trace that has not ended, but for the first. */
void trace_merge_kill_all(const trace_merge *self);

#endif
