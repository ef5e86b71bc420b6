/*
 * Sockets, pipes and terminals, for lib/internal/stream_handle.js. All streams of a thread read
 * into one buffer, from which each chunk is copied.
 */
#include "address.h"
#include "encoding.h"
#include "handle.h"
#include "record/watch.h"
#include "runtime/binding.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUFFER_SIZE = 64 * 1024, WRITE_DONE = 0, WRITE_QUEUED = 1 };

typedef struct {
    owned_handle owned;
    rondo_stream stream;
    double bytes_written;
} js_stream;

typedef struct {
    rondo_stream_request request;
    js_value callback, kept;
    cause cause;
    struct iovec part;
    uint8_t bytes[]; /* what is left of a write that had to be copied */
} js_stream_request;

static const owned_handle_kind stream_kind = {sizeof(js_stream), NULL};

/* All streams of a thread share these: each is used only for the length of one call. */
static _Thread_local struct {
    uint8_t *read_buffer, *write_buffer;
    js_value on_read, on_accept;
} shared;

static js_stream *stream_in(js_args args)
{
    return owned_handle_of(js_arg(args, 0), &stream_kind);
}

static const owned_handle *owned_of(const rondo_stream *stream)
{
    return stream->handle.source.data;
}

static js_value set_callbacks(js_args args)
{
    shared.on_read = js_hold(js_arg(args, 0));
    shared.on_accept = js_hold(js_arg(args, 1));
    return js_undefined();
}

static js_value create(js_args args)
{
    static const char *const names[] = {"tcp", "tcp server", "pipe", "terminal"};
    js_stream *self = owned_handle_new(&stream_kind, js_arg(args, 0));
    if (!self)
        return NULL;
    rondo_stream_init(runtime_loop(), &self->stream);
    const char *name = names[(unsigned)js_to_int(js_arg(args, 1)) % (sizeof names / sizeof *names)];
    return owned_handle_adopt(&self->owned, &self->stream.handle, name);
}

/* ---- Requests ---- */

static js_stream_request *request_new(js_value callback, size_t byte_count)
{
    js_stream_request *pending = malloc(sizeof *pending + byte_count);
    if (pending)
        *pending = (js_stream_request){.callback = js_hold(callback)};
    return pending;
}

static void request_free(js_stream_request *pending)
{
    cause_end(&pending->cause);
    js_release(pending->callback);
    js_release(pending->kept);
    free(pending);
}

static void on_request_done(rondo_stream_request *request, int status)
{
    js_stream_request *pending = (js_stream_request *)request;
    runtime_callback_for(pending->cause, pending->callback, owned_of(request->stream)->owner,
                         JS_ARGS(js_int(status)));
    request_free(pending);
}

/* A request is described as its stream is. */
static int keep_if_begun(js_stream_request *pending, int status)
{
    if (status) {
        request_free(pending);
        return status;
    }
    const source_record *stream = watch_find(&pending->request.stream->handle.source);
    if (stream && (stream->resource.type || stream->role)) {
        source_resource written = stream->resource;
        written.access = ACCESS_WRITE;
        watch_set_resource(&pending->request.source, stream->role, &written);
    }
    const char *name = pending->request.source.name;
    bool is_pipe = strcmp(pending->request.stream->handle.source.name, "pipe") == 0;
    const owned_handle *owned = pending->request.stream->handle.source.data;
    pending->cause = cause_begin_on(is_pipe && strcmp(name, "connect") == 0 ? "pipe connect" : name,
                                    owned->owner);
    return 0;
}

/* ---- Setting up ---- */

static void describe_descriptor(const rondo_source *source, int fd)
{
    if (fd <= STDERR_FILENO || (!address_describe_socket(source, ROLE_ACCEPTED, fd, true) &&
                                !address_describe_socket(source, ROLE_BOUND, fd, false)))
        watch_set_resource(source, ROLE_NONE,
                           &(source_resource){.type = RESOURCE_DESCRIPTOR, .fd = fd});
}

static js_value open_fd(js_args args)
{
    js_stream *self = stream_in(args);
    int fd = js_to_int(js_arg(args, 1));
    int status = self ? rondo_stream_open(&self->stream, fd) : -EBADF;
    if (status == 0 && watch_is_on())
        describe_descriptor(&self->stream.handle.source, fd);
    return js_int(status);
}

static int fd_in(js_args args)
{
    js_stream *self = stream_in(args);
    return self ? rondo_stream_fd(&self->stream) : -1;
}

static js_value get_fd(js_args args)
{
    return js_int(fd_in(args));
}

static js_value bind_address(js_args args)
{
    js_stream *self = stream_in(args);
    socket_address address;
    int status = self ? address_to_use(&address, js_arg(args, 1), js_arg(args, 2)) : -EBADF;
    int flags = js_to_int(js_arg(args, 3));
    if (status)
        return js_int(status);
    /* Only a server binds to a path. */
    if (address.any.sa_family == AF_UNIX)
        self->stream.handle.source.name = "pipe server";
    return js_int(rondo_stream_bind(&self->stream, &address.any, address.size, flags));
}

static void on_accept(rondo_stream *server, int fd)
{
    const owned_handle *owned = owned_of(server);
    owned_handle_callback(owned, shared.on_accept, JS_ARGS(owned->owner, js_int(fd)));
}

static js_value start_listening(js_args args)
{
    js_stream *self = stream_in(args);
    int backlog = js_to_int(js_arg(args, 1));
    int status = self ? rondo_stream_listen(&self->stream, backlog, on_accept) : -EBADF;
    if (status == 0)
        address_describe_socket(&self->stream.handle.source, ROLE_NONE, fd_in(args), false);
    return js_int(status);
}

static js_value connect_to(js_args args)
{
    js_stream *self = stream_in(args);
    socket_address address;
    int status = self ? address_to_use(&address, js_arg(args, 1), js_arg(args, 2)) : -EBADF;
    js_stream_request *pending = status ? NULL : request_new(js_arg(args, 3), 0);
    if (!pending)
        return js_int(status ? status : -ENOMEM);
    address_describe(&self->stream.handle.source, ROLE_CLIENT, &address);
    return js_int(
        keep_if_begun(pending, rondo_stream_connect(&self->stream, &pending->request, &address.any,
                                                    address.size, on_request_done)));
}

static js_value get_address(js_args args)
{
    return address_of_socket(fd_in(args), js_is_true(js_arg(args, 1)));
}

/* ---- Reading ---- */

static void on_read(rondo_stream *stream, ssize_t size)
{
    const owned_handle *owned = owned_of(stream);
    owned_handle_callback(owned, shared.on_read, JS_ARGS(owned->owner, js_int((int32_t)size)));
}

static js_value read_start(js_args args)
{
    js_stream *self = stream_in(args);
    if (!self)
        return js_int(-EBADF);
    int32_t limit = js_to_int(js_arg(args, 1));
    size_t size = limit > 0 && limit < BUFFER_SIZE ? limit : BUFFER_SIZE;
    return js_int(rondo_stream_read_start(&self->stream, shared.read_buffer, size, on_read));
}

static js_value read_stop(js_args args)
{
    js_stream *self = stream_in(args);
    if (self)
        rondo_stream_read_stop(&self->stream);
    return js_int(0);
}

static js_value receive_fds(js_args args)
{
    js_stream *self = stream_in(args);
    if (self)
        rondo_stream_receive_fds(&self->stream);
    return js_undefined();
}

static js_value take_fd(js_args args)
{
    js_stream *self = stream_in(args);
    return js_int(self ? rondo_stream_take_fd(&self->stream) : -1);
}

/* ---- Writing. `pieces` are pairs of a string and its encoding, or of bytes and anything. ---- */

static size_t size_of_pieces(js_args pieces)
{
    size_t size = 0;
    for (size_t i = 0; i < pieces.count; i += 2) {
        js_value data = pieces.values[i];
        size += js_is_string(data) ? encoding_byte_length(js_text_of(data),
                                                          encoding_from_js(js_arg(pieces, i + 1)))
                                   : js_bytes_of(data).size;
    }
    return size;
}

static struct iovec gather(js_args pieces, uint8_t *out, size_t capacity)
{
    size_t size = 0;
    for (size_t i = 0; i < pieces.count; i += 2) {
        js_value data = pieces.values[i];
        if (js_is_string(data)) {
            encoding_id encoding = encoding_from_js(js_arg(pieces, i + 1));
            size += encoding_write(js_text_of(data), encoding, out + size, capacity - size);
        } else {
            js_bytes bytes = js_bytes_of(data);
            size_t count = bytes.size < capacity - size ? bytes.size : capacity - size;
            memcpy(out + size, bytes.data, count);
            size += count;
        }
    }
    return (struct iovec){out, size};
}

static int queue_write(js_stream *self, js_stream_request *pending, int passed_fd)
{
    int status = rondo_stream_write_fd(&self->stream, &pending->request, &pending->part, 1,
                                       passed_fd, on_request_done);
    return keep_if_begun(pending, status) ? status : WRITE_QUEUED;
}

/* Leaves in `part` what the kernel did not take. */
static int try_write(js_stream *self, struct iovec *part)
{
    self->bytes_written += (double)part->iov_len;
    ssize_t written = rondo_stream_try_write(&self->stream, part, 1);
    if (written < 0)
        return (int)written;
    *part = (struct iovec){(uint8_t *)part->iov_base + written, part->iov_len - written};
    return part->iov_len == 0 ? WRITE_DONE : WRITE_QUEUED;
}

static int write_small(js_stream *self, js_value callback, struct iovec part)
{
    int status = try_write(self, &part);
    if (status != WRITE_QUEUED)
        return status;
    js_stream_request *pending = request_new(callback, part.iov_len);
    if (!pending)
        return -ENOMEM;
    pending->part =
        (struct iovec){memcpy(pending->bytes, part.iov_base, part.iov_len), part.iov_len};
    return queue_write(self, pending, -1);
}

/* A lone buffer is written from where it is. Anything else is gathered into the request. */
static int write_large(js_stream *self, js_value callback, js_args pieces, size_t size)
{
    bool is_lone_buffer = pieces.count <= 2 && !js_is_string(js_arg(pieces, 0));
    js_stream_request *pending = request_new(callback, is_lone_buffer ? 0 : size);
    if (!pending)
        return -ENOMEM;
    if (is_lone_buffer) {
        js_bytes bytes = js_pin_bytes(pending->kept = js_hold(js_arg(pieces, 0)));
        pending->part = (struct iovec){bytes.data, bytes.size};
    } else {
        pending->part = gather(pieces, pending->bytes, size);
    }
    int status = try_write(self, &pending->part);
    if (status == WRITE_QUEUED)
        return queue_write(self, pending, -1);
    request_free(pending);
    return status;
}

static js_value write_pieces(js_args args)
{
    js_stream *self = stream_in(args);
    if (!self || args.count < 2)
        return js_int(-EBADF);
    js_args pieces = {args.values + 2, args.count - 2};
    size_t size = size_of_pieces(pieces);
    if (size > BUFFER_SIZE)
        return js_int(write_large(self, js_arg(args, 1), pieces, size));
    return js_int(write_small(self, js_arg(args, 1), gather(pieces, shared.write_buffer, size)));
}

static js_value write_with_fd(js_args args)
{
    js_stream *self = stream_in(args);
    if (!self || args.count < 3)
        return js_int(-EBADF);
    js_args pieces = {args.values + 3, args.count - 3};
    size_t size = size_of_pieces(pieces);
    js_stream_request *pending = request_new(js_arg(args, 1), size);
    if (!pending)
        return js_int(-ENOMEM);
    pending->part = gather(pieces, pending->bytes, size);
    self->bytes_written += (double)pending->part.iov_len;
    return js_int(queue_write(self, pending, js_to_int(js_arg(args, 2))));
}

static js_value bytes_written(js_args args)
{
    js_stream *self = stream_in(args);
    return js_number(self ? self->bytes_written : 0);
}

static js_value queued_size(js_args args)
{
    js_stream *self = stream_in(args);
    return js_number(self ? (double)rondo_stream_queued_size(&self->stream) : 0);
}

static js_value shut_down(js_args args)
{
    js_stream *self = stream_in(args);
    js_stream_request *pending = self ? request_new(js_arg(args, 1), 0) : NULL;
    if (!pending)
        return js_int(self ? -ENOMEM : -ENOTCONN);
    return js_int(keep_if_begun(
        pending, rondo_stream_shutdown(&self->stream, &pending->request, on_request_done)));
}

static bool extend(js_value exports)
{
    /* One block, which the engine frees when the thread ends. */
    uint8_t *buffers = malloc(2 * BUFFER_SIZE);
    js_value block = buffers ? js_buffer_adopt(buffers, BUFFER_SIZE) : js_throw_out_of_memory();
    if (!block)
        return false;
    shared.read_buffer = js_pin_bytes(js_hold(block)).data;
    shared.write_buffer = buffers + BUFFER_SIZE;
    return js_set(exports, "readBuffer", block);
}

static const binding_function functions[] = {
    {"setCallbacks", set_callbacks},
    {"create", create},
    {"open", open_fd},
    {"fd", get_fd},
    {"bind", bind_address},
    {"listen", start_listening},
    {"connect", connect_to},
    {"address", get_address},
    {"readStart", read_start},
    {"readStop", read_stop},
    {"receiveFds", receive_fds},
    {"takeFd", take_fd},
    {"write", write_pieces},
    {"writeWithFd", write_with_fd},
    {"bytesWritten", bytes_written},
    {"queuedSize", queued_size},
    {"shutdown", shut_down},
    {0},
};

BINDING("stream", functions, extend);
