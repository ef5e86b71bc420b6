/*
 * Message ports on the loop. In the poll phase a port delivers what was waiting, or up to 1,000
 * messages if that is more.
 */
#include "port.h"

#include "fs/request.h"
#include "handle.h"
#include "record/steer.h"
#include "record/watch.h"
#include "runtime/binding.h"

#include <stdlib.h>
#include <string.h>

/* A turn delivers all that was waiting, and later ones up to this many, so no port starves the
 * loop. */
enum { MIN_BATCH = 1000 };
enum { INBOX_SIZE = 2048 };

typedef struct {
    owned_handle owned;
    rondo_wakeup wakeup;
    channel_end *end; /* NULL once it has been transferred */
    bool started;
} port;

static _Thread_local js_value on_message, on_peer_closed;
/* A small message is read from here, which costs far less than an ArrayBuffer made in C. */
static _Thread_local uint8_t inbox[INBOX_SIZE];

static void release_port(owned_handle *owned)
{
    port *self = (port *)owned;
    if (self->end)
        channel_close(self->end);
}

static const owned_handle_kind port_kind = {sizeof(port), release_port};

static port *port_in(js_value box)
{
    return owned_handle_of(box, &port_kind);
}

static void stop_waking(owned_handle *owned)
{
    port *self = (port *)owned;
    watch_set_outside_flag(&self->wakeup.handle.source, NULL);
    channel_set_wakeup(self->end, NULL);
}

channel_end *port_detach(js_value box)
{
    port *self = port_in(box);
    if (!self)
        return NULL;
    owned_handle_close(&self->owned);
    channel_end *end = self->end;
    self->end = NULL;
    return end;
}

static js_value open_attachment(channel_attachment *attachment)
{
    if (attachment->has_fd) {
        attachment->has_fd = false;
        fs_note_opened(attachment->fd);
        return js_int(attachment->fd);
    }
    if (attachment->buffer)
        return js_parcel_open(attachment->buffer);
    channel_end *end = attachment->end;
    attachment->end = NULL;
    return port_open(end);
}

/* Returns a Packet, and releases the message. */
static js_value unpack(channel_message *message)
{
    if (message->tag)
        watch_report_receipt(message->tag);
    if (message->count == 0 && message->bytes.size < INBOX_SIZE) {
        memcpy(inbox, message->bytes.data, message->bytes.size);
        /* The reader looks one byte ahead. */
        inbox[message->bytes.size] = 0;
        channel_message_release(message);
        return js_boolean(true);
    }
    js_value bytes = js_buffer_copy(message->bytes.data, message->bytes.size);
    js_value packet = bytes && message->count > 0 ? js_array(&bytes, 1) : bytes;
    for (uint32_t i = 0; packet && i < message->count; i++)
        if (!js_set_index(packet, i + 1, open_attachment(&message->attachments[i])))
            packet = NULL;
    channel_message_release(message);
    return packet;
}

static bool attach(channel_attachment *attachment, js_value item)
{
    if (!js_is_number(item))
        return (attachment->end = port_detach(item)) || (attachment->buffer = js_parcel_pack(item));
    *attachment = (channel_attachment){.has_fd = true, .fd = js_to_int(item)};
    fs_note_gone(attachment->fd);
    return true;
}

/* NULL if it threw. */
static channel_message *pack(js_value bytes, js_value attached)
{
    uint32_t count = js_length(attached);
    channel_message *message = channel_message_new(js_bytes_of(bytes), count);
    if (!message)
        return (void *)js_throw_out_of_memory();
    for (uint32_t i = 0; i < count; i++) {
        js_value item = js_get_index(attached, i);
        if (!item || !attach(&message->attachments[i], item)) {
            channel_message_release(message);
            return NULL;
        }
    }
    return message;
}

static void deliver_batch(rondo_wakeup *wakeup)
{
    port *self = wakeup->handle.source.data;
    js_value endpoint = self->owned.owner;
    size_t waiting = channel_waiting(self->end);
    /* Each message of another thread is an event that a schedule can hold. */
    bool takes_one = steer_current() && *channel_hears_another_thread(self->end);
    for (size_t left = takes_one ? 1 : MAX(waiting, MIN_BATCH); left > 0; left--) {
        channel_message *message = self->started ? channel_take(self->end) : NULL;
        if (!message) {
            if (channel_is_spent(self->end))
                owned_handle_callback(&self->owned, on_peer_closed, JS_ARGS(endpoint));
            return;
        }
        owned_handle_callback(&self->owned, on_message, JS_ARGS(endpoint, unpack(message)));
        if (rondo_is_closing(&wakeup->handle) || js_is_halted())
            return;
    }
    if (!takes_one || channel_waiting(self->end) > 0 || channel_is_spent(self->end))
        rondo_wakeup_send(wakeup);
}

/* `name` is a BroadcastChannel's, or NULL. */
static js_value open_end(channel_end *end, const char *name, bool is_hidden)
{
    js_value endpoint = js_object();
    port *self = owned_handle_new(&port_kind, endpoint);
    if (!self) {
        channel_close(end);
        return NULL;
    }
    self->end = end;
    self->owned.before_close = stop_waking;
    rondo_wakeup_init(runtime_loop(), &self->wakeup, deliver_batch);
    js_value box = owned_handle_adopt(&self->owned, &self->wakeup.handle,
                                      name ? "BroadcastChannel" : "MessagePort");
    if (is_hidden)
        rondo_hide(&self->wakeup.handle);
    if (name)
        watch_set_resource(&self->wakeup.handle.source, ROLE_NONE,
                           &(source_resource){.type = RESOURCE_NAMED, .name = name});
    watch_set_outside_flag(&self->wakeup.handle.source, channel_hears_another_thread(end));
    rondo_unref(&self->wakeup.handle);
    channel_set_wakeup(end, &self->wakeup);
    return js_set(endpoint, "box", box) ? endpoint : NULL;
}

js_value port_open(channel_end *end)
{
    return open_end(end, NULL, false);
}

static js_value set_listeners(js_args args)
{
    on_message = js_hold(js_arg(args, 0));
    on_peer_closed = js_hold(js_arg(args, 1));
    return js_undefined();
}

static js_value open_pair(js_args args)
{
    channel_end *ends[2];
    channel_open_pair(ends);
    js_value endpoints[2];
    for (int i = 0; i < 2; i++)
        endpoints[i] = open_end(ends[i], NULL, js_is_true(js_arg(args, 0)));
    return endpoints[0] && endpoints[1] ? js_array(endpoints, 2) : NULL;
}

static js_value open_named(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    js_value endpoint = name ? open_end(channel_open_named(name), name, false) : NULL;
    free(name);
    return endpoint;
}

static js_value post(js_args args)
{
    channel_message *message = pack(js_arg(args, 1), js_arg(args, 2));
    if (!message)
        return NULL;
    port *self = port_in(js_arg(args, 0));
    if (watch_is_on() && self && watch_find(&self->wakeup.handle.source))
        message->tag = watch_report_send();
    size_t waiting = self ? channel_post(self->end, message) : 0;
    channel_message_release(message);
    return js_number((double)waiting);
}

static js_value set_address(js_args args)
{
    port *self = port_in(js_arg(args, 0));
    if (self)
        channel_set_address(self->end, js_to_int(js_arg(args, 1)));
    return js_undefined();
}

static js_value post_to(js_args args)
{
    channel_message *message = pack(js_arg(args, 1), js_arg(args, 2));
    if (!message)
        return NULL;
    message->tag = watch_is_on() ? watch_report_send() : 0;
    channel_post_to(js_to_int(js_arg(args, 0)), message);
    channel_message_release(message);
    return js_undefined();
}

static js_value repack(js_args args)
{
    channel_message *message = pack(js_arg(args, 0), js_arg(args, 1));
    return message ? unpack(message) : NULL;
}

static js_value receive(js_args args)
{
    port *self = port_in(js_arg(args, 0));
    channel_message *message = self ? channel_take(self->end) : NULL;
    if (!message)
        return js_undefined();
    if (channel_is_spent(self->end))
        rondo_wakeup_send(&self->wakeup);
    return unpack(message);
}

static js_value set_started(js_args args)
{
    port *self = port_in(js_arg(args, 0));
    if (self && (self->started = js_is_true(js_arg(args, 1))) && channel_waiting(self->end) > 0)
        rondo_wakeup_send(&self->wakeup);
    return js_undefined();
}

static bool extend(js_value exports)
{
    return js_set(exports, "inbox", js_buffer_over(inbox, INBOX_SIZE, NULL, NULL));
}

static const binding_function functions[] = {
    {"setListeners", set_listeners},
    {"openPair", open_pair},
    {"openNamed", open_named},
    {"post", post},
    {"setAddress", set_address},
    {"postTo", post_to},
    {"repack", repack},
    {"receive", receive},
    {"setStarted", set_started},
    {0},
};

BINDING("port", functions, extend);
