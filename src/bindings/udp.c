/* UDP sockets, for lib/internal/dgram/. */
#include "address.h"
#include "handle.h"
#include "record/watch.h"
#include "runtime/binding.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DATAGRAM_SIZE = 64 * 1024, SEND_QUEUED = 1 };

typedef struct {
    owned_handle owned;
    rondo_udp udp;
} js_udp;

typedef struct {
    rondo_udp_request request;
    js_value callback;
    cause cause;
    uint8_t bytes[];
} js_send;

static const owned_handle_kind udp_kind = {sizeof(js_udp), NULL};
static _Thread_local uint8_t *receive_buffer;

static js_udp *udp_in(js_args args)
{
    return owned_handle_of(js_arg(args, 0), &udp_kind);
}

static int fd_in(js_args args)
{
    js_udp *self = udp_in(args);
    return self ? rondo_udp_fd(&self->udp) : -1;
}

static js_value create(js_args args)
{
    js_udp *self = owned_handle_new(&udp_kind, js_arg(args, 0));
    if (!self)
        return NULL;
    rondo_udp_init(runtime_loop(), &self->udp);
    return owned_handle_adopt(&self->owned, &self->udp.handle, "udp");
}

static js_value get_fd(js_args args)
{
    return js_int(fd_in(args));
}

static js_value get_address(js_args args)
{
    return address_of_socket(fd_in(args), js_is_true(js_arg(args, 1)));
}

static js_value describe_if_bound(js_udp *self, int status)
{
    if (status == 0)
        address_describe_socket(&self->udp.handle.source, ROLE_NONE, rondo_udp_fd(&self->udp),
                                false);
    return js_int(status);
}

static js_value open_fd(js_args args)
{
    js_udp *self = udp_in(args);
    return self ? describe_if_bound(self, rondo_udp_open(&self->udp, js_to_int(js_arg(args, 1))))
                : js_int(-EBADF);
}

static js_value bind_address(js_args args)
{
    js_udp *self = udp_in(args);
    socket_address address;
    int status = self ? address_to_use(&address, js_arg(args, 1), js_arg(args, 2)) : -EBADF;
    int flags = js_to_int(js_arg(args, 3));
    if (status)
        return js_int(status);
    return describe_if_bound(self, rondo_udp_bind(&self->udp, &address.any, address.size, flags));
}

/* With no host it disconnects. */
static js_value connect_to(js_args args)
{
    socket_address address = {.any.sa_family = AF_UNSPEC, .size = sizeof address.any};
    js_value host = js_arg(args, 1);
    int status = js_is_string(host) ? address_to_use(&address, host, js_arg(args, 2)) : 0;
    if (status == 0 && connect(fd_in(args), &address.any, address.size) != 0)
        status = -errno;
    return js_int(status);
}

static void on_receive(rondo_udp *udp, ssize_t size, const struct sockaddr *sender)
{
    const owned_handle *owned = udp->handle.source.data;
    owned_handle_callback(
        owned, js_get(owned->owner, "onReceive"),
        JS_ARGS(js_int((int32_t)size), sender ? address_to_js(sender) : js_null()));
}

static js_value receive_start(js_args args)
{
    js_udp *self = udp_in(args);
    if (!self)
        return js_int(-EBADF);
    return js_int(
        rondo_udp_receive_start(&self->udp, receive_buffer, MAX_DATAGRAM_SIZE, on_receive));
}

static void on_sent(rondo_udp_request *request, int status)
{
    js_send *pending = (js_send *)request;
    runtime_callback_for(pending->cause, pending->callback, js_undefined(),
                         JS_ARGS(js_int(status)));
    cause_end(&pending->cause);
    js_release(pending->callback);
    free(pending);
}

static int queue_send(js_udp *self, rondo_datagram datagram, js_value callback)
{
    js_send *pending = malloc(sizeof *pending + datagram.size);
    if (!pending)
        return -ENOMEM;
    datagram.data = memcpy(pending->bytes, datagram.data, datagram.size);
    int status = rondo_udp_send(&self->udp, &pending->request, datagram, on_sent);
    if (status) {
        free(pending);
        return status;
    }
    pending->callback = js_hold(callback);
    watch_set_resource(&pending->request.source, ROLE_NONE,
                       &(source_resource){.type = RESOURCE_BYTES,
                                          .access = ACCESS_WRITE,
                                          .number = datagram.size});
    pending->cause = cause_begin_on("udp send", self->owned.owner);
    return SEND_QUEUED;
}

static js_value send_bytes(js_args args)
{
    js_udp *self = udp_in(args);
    if (!self)
        return js_int(-EBADF);
    js_bytes bytes = js_bytes_of(js_arg(args, 1));
    rondo_datagram datagram = {bytes.data, bytes.size, NULL, 0};
    socket_address address;
    if (js_is_number(js_arg(args, 3))) {
        if (address_to_use(&address, js_arg(args, 2), js_arg(args, 3)) != 0)
            return js_int(-EINVAL);
        datagram.to = &address.any;
        datagram.to_size = address.size;
    }
    int status = rondo_udp_try_send(&self->udp, datagram);
    return js_int(status == -EAGAIN ? queue_send(self, datagram, js_arg(args, 4)) : status);
}

static bool extend(js_value exports)
{
    receive_buffer = malloc(MAX_DATAGRAM_SIZE);
    js_value buffer = receive_buffer ? js_buffer_adopt(receive_buffer, MAX_DATAGRAM_SIZE)
                                     : js_throw_out_of_memory();
    return js_set(exports, "receiveBuffer", js_hold(buffer));
}

static const binding_function functions[] = {
    {"create", create},
    {"fd", get_fd},
    {"address", get_address},
    {"open", open_fd},
    {"bind", bind_address},
    {"connect", connect_to},
    {"receiveStart", receive_start},
    {"send", send_bytes},
    {0},
};

BINDING("udp", functions, extend);
