/*
 * A ring in shared memory, from all the processes and workers of a traced run to its reader. What
 * was written is the reader's at once, so a crash or an endless loop loses nothing. As there is one
 * ring, a cause comes before its effect whichever actors they are in.
 *
 * It carries lines. An event begins with "{"; the rest place microtasks, whose entry into their
 * queue is known only when they run, or are notes for the reader (merge.h).
 */
#ifndef RONDO_TRACE_CHANNEL_H
#define RONDO_TRACE_CHANNEL_H

#include "record/shared_memory.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

/* JSON has none of these bytes. */
enum {
    CHANNEL_MARK = 1,   /* a place; each actor's are numbered from 1 */
    CHANNEL_INSERT = 2, /* an event follows, which belongs just before the oldest open place */
    CHANNEL_CLOSE = 3,  /* a number follows: the places up to it are closed */
    CHANNEL_NOTE = 4,   /* a channel_note follows; at a line's end, its writer died within it */
};

typedef enum {
    NOTE_ACTOR = 'a',   /* the number of the one that the next lines are from */
    NOTE_PID = 'p',     /* of this actor, which is new */
    NOTE_GONE = 'g',    /* the pid of a process that has ended */
    NOTE_SEND = 's',    /* an event that ends with a message's key in place of its number */
    NOTE_RECEIVE = 'r', /* likewise */
    NOTE_END = 'e',     /* this actor's last event */
    NOTE_EXIT = 'x',    /* the trace's last event */
    NOTE_LIMIT = 'l',   /* likewise */
} channel_note;

typedef struct {
    bool has_calls;
    bool has_package_calls; /* also in node_modules */
    bool takes_output;      /* the program's output goes into the trace alone */
    bool is_flat;           /* children and workers are left out */
    uint64_t event_limit;
} trace_settings;

/* What the actors have in common. The first fills it in. */
typedef struct {
    trace_settings settings;
    uint64_t start_ns;
    bool is_virtual;
    struct stat outputs[2]; /* the run's standard output and error */
    atomic_uint last_actor, last_launch;
    atomic_uint_fast64_t event_count;
} trace_facts;

typedef struct trace_channel trace_channel;

/* For the reader, before the fork. NULL with errno set. */
trace_channel *trace_channel_open(void);
void trace_channel_close(trace_channel *channel);
trace_facts *trace_channel_facts(trace_channel *channel);

/* For the first actor, before any other starts. Until then it writes without a lock. */
memory_name trace_channel_share(trace_channel *channel);
/* For the forked one: the program must not find the descriptor open. */
void trace_channel_drop_descriptor(trace_channel *channel);
/* NULL if the name leads to none. */
trace_channel *trace_channel_join(memory_name name);

/* A whole line. False if the trace is over. Both wait for the reader if they must. */
bool trace_channel_write(trace_channel *channel, uint32_t actor, const char *line, size_t size);
void trace_channel_wait_until_read(trace_channel *channel);

/* For the reader: some of what is unread, which may end within a line. */
const char *trace_channel_peek(trace_channel *channel, size_t *size);
void trace_channel_consume(trace_channel *channel, size_t size);
/* Refuses further lines. False while an actor is still within one. */
bool trace_channel_shut(trace_channel *channel);

#endif
