/*
 * Queues of messages between threads. An end belongs to one thread at a time, or to the message
 * that carries it. Only a thread with an engine may close an end or release a message.
 */
#ifndef RONDO_BINDING_CHANNEL_H
#define RONDO_BINDING_CHANNEL_H

#include "runtime/runtime.h"

typedef struct channel_end channel_end;

/* At most one kind is set. */
typedef struct {
    js_parcel *buffer;
    channel_end *end;
    bool has_fd;
    int fd;
} channel_attachment;

typedef struct {
    atomic_int references;
    js_bytes bytes;
    uint64_t tag; /* from watch_report_send */
    uint32_t count;
    channel_attachment attachments[];
} channel_message;

/* Copies the bytes, and leaves the attachments empty. NULL if there is no memory. */
channel_message *channel_message_new(js_bytes bytes, uint32_t count);
void channel_message_release(channel_message *message);

/* As everywhere in GLib, lack of memory is fatal in these. */
void channel_open_pair(channel_end *ends[2]);
channel_end *channel_open_named(const char *name);
void channel_close(channel_end *end);

/* The wake-up, which may be NULL, is sent when a message comes or the peer closes. */
void channel_set_wakeup(channel_end *end, rondo_wakeup *wakeup);
/* Queues it at every other end of the channel. The caller keeps its reference. Returns the length
 * of the longest queue that it joined. */
size_t channel_post(channel_end *from, channel_message *message);
/* Lets any thread post to the end until it closes. Once for an end; 0 is no address. */
void channel_set_address(channel_end *end, int address);
/* Queues it at the end with that address, if there is one. The caller keeps its reference. */
void channel_post_to(int address, channel_message *message);
channel_message *channel_take(channel_end *end); /* NULL if there is none */
size_t channel_waiting(channel_end *end);
/* Raised once another thread has sent it anything. */
const atomic_bool *channel_hears_another_thread(const channel_end *end);
/* Its peer has closed, and every message has been taken. */
bool channel_is_spent(channel_end *end);

#endif
