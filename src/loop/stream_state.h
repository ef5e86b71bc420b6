/* What the files of the stream type share. */
#ifndef RONDO_LOOP_STREAM_STATE_H
#define RONDO_LOOP_STREAM_STATE_H

#include "io.h"

enum {
    STREAM_SOCKET = 1 << 0,
    STREAM_READING = 1 << 1,
    STREAM_LISTENING = 1 << 2,
    STREAM_SHUT = 1 << 3,
    STREAM_OWNS_PATH = 1 << 4,
    STREAM_RECEIVES_FDS = 1 << 5,
    STREAM_FULL = 1 << 6, /* by the word of a write taker */
};

/* 0 if it is open, or why it cannot be used. */
int stream_check(const rondo_stream *stream);
/* Brings its interest and activity in line with its state. */
void stream_update(rondo_stream *stream);

void stream_request_begin(rondo_stream *stream, rondo_stream_request *request, const char *name,
                          rondo_stream_request_fn *on_done);
void stream_request_end(rondo_stream_request *request, int status);

void stream_on_connected(rondo_stream *stream, int events);
void stream_on_acceptable(rondo_stream *stream, int events);
void stream_on_readable(rondo_stream *stream, int events);
void stream_on_writable(rondo_stream *stream);

/* Fails the queued writes, then calls back for those and for a shutdown. */
void stream_fail_writes(rondo_stream *stream, int status);

#endif
