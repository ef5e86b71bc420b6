/* Binding, listening and connecting. */
#include "socket.h"
#include "stream_state.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int make_socket(rondo_stream *stream, int family)
{
    if (rondo_is_closing(&stream->handle))
        return -EINVAL;
    if (stream->io.fd >= 0)
        return ioctl(stream->io.fd, FIONBIO, &(int){1}) == 0 ? 0 : -errno;
    int fd = socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -errno;
    stream->io.fd = fd;
    stream->state |= STREAM_SOCKET;
    return 0;
}

int rondo_stream_bind(rondo_stream *stream, const struct sockaddr *address, socklen_t size,
                      int flags)
{
    int status = make_socket(stream, address->sa_family);
    if (status == 0)
        status = socket_bind(stream->io.fd, address, size, flags | RONDO_BIND_REUSE_ADDRESS);
    if (status == 0 && address->sa_family == AF_UNIX)
        stream->state |= STREAM_OWNS_PATH;
    return status;
}

/* ---- Listening ---- */

static int reserve_spare_fd(rondo_loop *loop)
{
    if (loop->spare_fd < 0)
        loop->spare_fd = system_spare_fd();
    return loop->spare_fd < 0 ? loop->spare_fd : 0;
}

int rondo_stream_listen(rondo_stream *stream, int backlog, rondo_accept_fn *on_accept)
{
    int status = on_accept ? stream_check(stream) : -EINVAL;
    if (status || (status = reserve_spare_fd(stream->handle.source.loop)))
        return status;
    if (ioctl(stream->io.fd, FIONBIO, &(int){1}) != 0 || listen(stream->io.fd, backlog) != 0)
        return -errno;
    stream->on_accept = on_accept;
    stream->state |= STREAM_LISTENING;
    stream_update(stream);
    return 0;
}

static int accept_one(const rondo_stream *server)
{
    int fd = accept4(server->io.fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    return fd < 0 ? -errno : fd;
}

/* A connection left waiting would wake poll for ever, so the spare descriptor turns them away. */
static void refuse_waiting(rondo_stream *server)
{
    rondo_loop *loop = server->handle.source.loop;
    if (loop->spare_fd >= 0)
        close(loop->spare_fd);
    loop->spare_fd = -1;
    int fd;
    for (int i = 0; (fd = accept_one(server)) >= 0 && close(fd) == 0 && i < SOMAXCONN; i++)
        continue;
    /* Another thread took the spare. Until one is free again, a pause keeps this from spinning. */
    if (reserve_spare_fd(loop) != 0 || fd == -EMFILE || fd == -ENFILE)
        system_sleep(NS_PER_MS);
}

void stream_on_acceptable(rondo_stream *stream, int events)
{
    rondo_loop *loop = stream->handle.source.loop;
    int fd = events < 0 ? events : accept_one(stream);
    if (fd == -EAGAIN || fd == -EINTR || fd == -ECONNABORTED)
        return;
    if (fd == -EMFILE || fd == -ENFILE) {
        refuse_waiting(stream);
    } else if (events < 0 || fd == -EINVAL) {
        stream->state &= ~STREAM_LISTENING;
        stream_update(stream);
    }
    callback_enter(&stream->handle.source);
    stream->on_accept(stream, fd);
    callback_leave(loop);
}

/* ---- Connecting ---- */

int rondo_stream_connect(rondo_stream *stream, rondo_stream_request *request,
                         const struct sockaddr *address, socklen_t size,
                         rondo_stream_request_fn *on_done)
{
    int status = stream->connect ? -EALREADY : make_socket(stream, address->sa_family);
    if (status)
        return status;
    if (connect(stream->io.fd, address, size) != 0 && errno != EINPROGRESS)
        status = -errno;
    /* What the peer's state causes goes to the callback, however soon it is known. */
    if (status && status != -ECONNREFUSED && address->sa_family != AF_UNIX)
        return status;

    stream_request_begin(stream, request, "connect", on_done);
    request->status = status;
    stream->connect = request;
    if (status)
        io_defer(&stream->io);
    else
        stream_update(stream);
    return 0;
}

void stream_on_connected(rondo_stream *stream, int events)
{
    rondo_stream_request *request = stream->connect;
    int status = events < 0 ? events : request->status;
    if (status == 0) {
        int error;
        if (events == IO_PENDING)
            return;
        if (getsockopt(stream->io.fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error}))
            error = errno;
        status = -error;
    }
    stream->connect = NULL;
    stream_update(stream);
    stream_request_end(request, status);
    if (rondo_is_closing(&stream->handle) || stream->connect)
        return;
    if (status)
        stream_fail_writes(stream, -ECANCELED);
    else if (stream->shutdown)
        io_defer(&stream->io);
}
