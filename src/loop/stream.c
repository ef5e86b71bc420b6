/* A stream's life, and the order in which one event serves it. */
#include "stream_state.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

int stream_check(const rondo_stream *stream)
{
    return stream->io.fd < 0 ? -EBADF : 0;
}

void stream_update(rondo_stream *stream)
{
    if (rondo_is_closing(&stream->handle))
        return;
    bool receives = stream->state & (STREAM_READING | STREAM_LISTENING);
    bool sends = stream->connect || !list_is_empty(&stream->writes);
    io_want(&stream->io, (receives ? RONDO_READABLE : 0) | (sends ? RONDO_WRITABLE : 0));
    handle_set_active(&stream->handle, receives);
}

void stream_request_begin(rondo_stream *stream, rondo_stream_request *request, const char *name,
                          rondo_stream_request_fn *on_done)
{
    request->stream = stream;
    request->on_done = on_done;
    request->status = 0;
    request_begin(stream->handle.source.loop, &request->source, name);
}

void stream_request_end(rondo_stream_request *request, int status)
{
    rondo_loop *loop = request->source.loop;
    request_enter_last(&request->source);
    if (request->on_done)
        request->on_done(request, status);
    callback_leave(loop);
}

static void on_io(rondo_io *io, int events)
{
    rondo_stream *stream = CONTAINER_OF(io, rondo_stream, io);
    if (stream->connect) {
        stream_on_connected(stream, events);
        return;
    }
    if (stream->state & STREAM_LISTENING) {
        stream_on_acceptable(stream, events);
        return;
    }
    if (events < 0 || events & RONDO_READABLE)
        stream_on_readable(stream, events);
    if (rondo_is_closing(&stream->handle))
        return;
    if (events < 0)
        stream_fail_writes(stream, events);
    else if (events & (RONDO_WRITABLE | IO_PENDING | IO_HANG_UP))
        stream_on_writable(stream);
}

static void remove_socket_file(int fd)
{
    struct {
        struct sockaddr_un address;
        char terminator; /* the path may fill its field */
    } name = {0};
    socklen_t size = sizeof name.address;
    if (getsockname(fd, (struct sockaddr *)&name, &size) == 0 && name.address.sun_path[0])
        (void)unlink(name.address.sun_path);
}

static void stop_stream(rondo_handle *handle)
{
    rondo_stream *stream = (rondo_stream *)handle;
    io_forget(&stream->io);
    if (stream->state & STREAM_OWNS_PATH)
        remove_socket_file(stream->io.fd);
    if (stream->io.fd > STDERR_FILENO)
        close(stream->io.fd);
    stream->io.fd = -1;
    stream->state = 0;
}

static bool finish_stream(rondo_handle *handle)
{
    rondo_stream *stream = (rondo_stream *)handle;
    rondo_stream_request *connect = stream->connect;
    stream->connect = NULL;
    if (connect)
        stream_request_end(connect, -ECANCELED);
    stream_fail_writes(stream, -ECANCELED);
    return true;
}

static const handle_kind kind = {"stream", stop_stream, finish_stream};

rondo_stream *rondo_source_as_stream(rondo_source *source)
{
    bool is_stream = rondo_source_is_handle(source) && ((rondo_handle *)source)->kind == &kind;
    return is_stream ? (rondo_stream *)source : NULL;
}

void rondo_stream_init(rondo_loop *loop, rondo_stream *stream)
{
    io_init(&stream->io, &stream->handle.source, -1, on_io);
    list_init(&stream->writes);
    list_init(&stream->settled);
    stream->state = 0;
    stream->received_fd = -1;
    stream->queued_size = 0;
    stream->connect = stream->shutdown = NULL;
    handle_init(loop, &stream->handle, &kind);
}

/* Gives `fd` an open file of its own, if it is a terminal that can be found by name. */
static void reopen_terminal(int fd)
{
    char path[PATH_MAX];
    int flags = fcntl(fd, F_GETFL), fd_flags = fcntl(fd, F_GETFD);
    /* Opening a master's name would make a new terminal. */
    if (flags < 0 || fd_flags < 0 || ptsname_r(fd, path, sizeof path) == 0 ||
        ttyname_r(fd, path, sizeof path) != 0)
        return;
    int own = open(path, (flags & O_ACCMODE) | O_NOCTTY | O_CLOEXEC);
    if (own < 0)
        return;
    (void)dup3(own, fd, fd_flags & FD_CLOEXEC ? O_CLOEXEC : 0);
    close(own);
}

int rondo_stream_open(rondo_stream *stream, int fd)
{
    struct stat status;
    if (stream->io.fd >= 0 || rondo_is_closing(&stream->handle))
        return -EINVAL;
    if (fstat(fd, &status) != 0)
        return -errno;
    if (S_ISCHR(status.st_mode))
        reopen_terminal(fd);
    /* Each call on a socket says not to wait, so others who share it need not be affected. */
    if (S_ISSOCK(status.st_mode))
        stream->state |= STREAM_SOCKET;
    else if (ioctl(fd, FIONBIO, &(int){1}) != 0)
        return -errno;
    stream->io.fd = fd;
    return 0;
}

int rondo_stream_fd(const rondo_stream *stream)
{
    return stream->io.fd;
}
