/*
 * An actor's connections to servers outside the run. What a server does depends on the order in
 * which it gets requests, so one connection speaks at a time: the next waits for the reply, while
 * the clock stands still. A prompt reply is then charged a fixed time, and a slow one what it first
 * took. A request that gets none, as behind a lock, is waited for only until that is known.
 */
#ifndef RONDO_SERVERS_H
#define RONDO_SERVERS_H

#include "record/watch.h"

/* Follows connections as they open and end. */
void servers_notice(rondo_notice notice, const source_record *record);
/* A rondo_write_taker. A schedule can hold a request, as a slow network would. */
ssize_t servers_take_write(rondo_stream *stream, const struct iovec *parts, size_t count);

/* Before each look for events: sends what is no longer held, and waits for what is due. */
void servers_settle(void);
/* Whether the time for a source's event has yet to come. */
bool servers_is_early(rondo_source *source);
/* When the next reply is due; UINT64_MAX if that is not known of any. */
uint64_t servers_next_due_ns(void);

/* Poll lets a source's event through; the stream is read, for at most so many bytes. */
void servers_note_event(rondo_source *source);
void servers_note_read(rondo_source *source, size_t size);

#endif
