/*
 * A ring in shared memory, from a traced process to its parent. What was written is the parent's at
 * once, so a crash or an endless loop loses nothing.
 *
 * It carries lines. An event begins with "{"; the rest place microtasks, whose entry into their
 * queue is known only when they run.
 */
#ifndef RONDO_TRACE_CHANNEL_H
#define RONDO_TRACE_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>

/* JSON has none of these bytes. */
enum {
    CHANNEL_MARK = 1,   /* a place; places are numbered from 1 */
    CHANNEL_INSERT = 2, /* an event follows, which belongs just before the oldest open place */
    CHANNEL_CLOSE = 3,  /* a number follows: the places up to it are closed */
};

typedef struct trace_channel trace_channel;

/* Before the fork. NULL with errno set. */
trace_channel *trace_channel_open(void);
void trace_channel_close(trace_channel *channel);

/* For the child. Both wait for the parent if they must. */
void trace_channel_write(trace_channel *channel, const char *bytes, size_t size);
void trace_channel_wait_until_read(trace_channel *channel);

/* For the parent: some of what is unread, which may end within a line. */
const char *trace_channel_peek(trace_channel *channel, size_t *size);
void trace_channel_consume(trace_channel *channel, size_t size);

#endif
