/* Writing to a stream, and ending its sending side. */
#include "stream_state.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

enum { SEND_FLAGS = MSG_DONTWAIT | MSG_NOSIGNAL };

static ssize_t send_parts(int fd, const struct iovec *parts, size_t count, int passed_fd)
{
    if (count == 1 && passed_fd < 0)
        return send(fd, parts->iov_base, parts->iov_len, SEND_FLAGS);
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof passed_fd)] = {0};
    struct msghdr message = {.msg_iov = (struct iovec *)parts, .msg_iovlen = count};
    if (passed_fd >= 0) {
        struct cmsghdr *header = (struct cmsghdr *)control;
        header->cmsg_len = CMSG_LEN(sizeof passed_fd);
        header->cmsg_level = SOL_SOCKET;
        header->cmsg_type = SCM_RIGHTS;
        memcpy(CMSG_DATA(header), &passed_fd, sizeof passed_fd);
        message.msg_control = control;
        message.msg_controllen = sizeof control;
    }
    return sendmsg(fd, &message, SEND_FLAGS);
}

static ssize_t write_some(rondo_stream *stream, const struct iovec *parts, size_t count,
                          int passed_fd)
{
    count = count < IOV_MAX ? count : IOV_MAX;
    ssize_t written;
    do {
        written = stream->state & STREAM_SOCKET ? send_parts(stream->io.fd, parts, count, passed_fd)
                                                : writev(stream->io.fd, parts, (int)count);
    } while (written < 0 && errno == EINTR);
    return written >= 0 ? written : errno == EAGAIN || errno == ENOBUFS ? 0 : -errno;
}

static int check_writable(const rondo_stream *stream)
{
    return stream->state & STREAM_SHUT ? -EPIPE : stream_check(stream);
}

static bool must_queue(const rondo_stream *stream)
{
    return stream->connect || !list_is_empty(&stream->writes);
}

static size_t size_of(const struct iovec *parts, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += parts[i].iov_len;
    return size;
}

void rondo_loop_set_write_taker(rondo_loop *loop, rondo_write_taker *takes_write)
{
    loop->takes_write = takes_write;
}

ssize_t rondo_stream_try_write(rondo_stream *stream, const struct iovec *parts, size_t count)
{
    int status = check_writable(stream);
    if (status || must_queue(stream))
        return status;
    rondo_write_taker *takes_write = stream->handle.source.loop->takes_write;
    ssize_t taken = takes_write ? takes_write(stream, parts, count) : -1;
    if (taken < 0)
        return write_some(stream, parts, count, -1);
    if ((size_t)taken < size_of(parts, count))
        stream->state |= STREAM_FULL;
    return taken;
}

static size_t size_left(const rondo_stream_request *request)
{
    return size_of(request->parts, request->part_count);
}

static void consume(rondo_stream_request *request, size_t size)
{
    request->stream->queued_size -= size;
    for (; request->part_count > 0 && size >= request->parts->iov_len; request->part_count--)
        size -= request->parts++->iov_len;
    if (request->part_count > 0) {
        request->parts->iov_base = (char *)request->parts->iov_base + size;
        request->parts->iov_len -= size;
    }
}

static void settle(rondo_stream_request *request, int status)
{
    request->stream->queued_size -= size_left(request);
    request->status = status;
    list_remove(&request->link);
    list_append(&request->stream->settled, &request->link);
}

static void write_queued(rondo_stream *stream)
{
    while (!list_is_empty(&stream->writes)) {
        rondo_stream_request *request =
            CONTAINER_OF(stream->writes.next, rondo_stream_request, link);
        ssize_t written =
            write_some(stream, request->parts, request->part_count, request->passed_fd);
        if (written > 0)
            request->passed_fd = -1;
        if (written >= 0)
            consume(request, (size_t)written);
        if (written >= 0 && request->part_count > 0)
            break;
        settle(request, written < 0 ? (int)written : 0);
    }
}

int rondo_stream_write_fd(rondo_stream *stream, rondo_stream_request *request, struct iovec *parts,
                          size_t count, int fd, rondo_stream_request_fn *on_done)
{
    int status = check_writable(stream);
    if (status || (fd >= 0 && !(stream->state & STREAM_SOCKET)))
        return status ? status : -ENOTSOCK;
    stream_request_begin(stream, request, "write", on_done);
    request->parts = parts;
    request->part_count = count;
    request->passed_fd = fd;
    stream->queued_size += size_left(request);

    bool is_first = !must_queue(stream);
    list_append(&stream->writes, &request->link);
    if (is_first) {
        if (!(stream->state & STREAM_FULL))
            write_queued(stream);
        stream->state &= ~STREAM_FULL;
        if (list_is_empty(&stream->writes))
            io_defer(&stream->io);
        stream_update(stream);
    }
    return 0;
}

int rondo_stream_write(rondo_stream *stream, rondo_stream_request *request, struct iovec *parts,
                       size_t count, rondo_stream_request_fn *on_done)
{
    return rondo_stream_write_fd(stream, request, parts, count, -1, on_done);
}

size_t rondo_stream_queued_size(const rondo_stream *stream)
{
    return stream->queued_size;
}

int rondo_stream_shutdown(rondo_stream *stream, rondo_stream_request *request,
                          rondo_stream_request_fn *on_done)
{
    if (check_writable(stream))
        return -ENOTCONN;
    stream_request_begin(stream, request, "shutdown", on_done);
    stream->shutdown = request;
    stream->state |= STREAM_SHUT;
    if (!must_queue(stream))
        io_defer(&stream->io);
    return 0;
}

static void call_back_settled(rondo_stream *stream)
{
    rondo_link snapshot;
    list_snapshot(&snapshot, &stream->settled);
    for (rondo_link *link; (link = list_shift(&snapshot));) {
        rondo_stream_request *request = CONTAINER_OF(link, rondo_stream_request, link);
        stream_request_end(request, request->status);
    }
}

static void end_shutdown(rondo_stream *stream, int status)
{
    rondo_stream_request *request = stream->shutdown;
    stream->shutdown = NULL;
    stream_request_end(request, status);
}

void stream_on_writable(rondo_stream *stream)
{
    write_queued(stream);
    stream_update(stream);
    call_back_settled(stream);
    /* A write that one of those callbacks made is called back first, in the pending phase. */
    bool is_drained = !must_queue(stream) && list_is_empty(&stream->settled);
    if (stream->shutdown && is_drained && !rondo_is_closing(&stream->handle))
        end_shutdown(stream, shutdown(stream->io.fd, SHUT_WR) == 0 ? 0 : -errno);
}

void stream_fail_writes(rondo_stream *stream, int status)
{
    while (!list_is_empty(&stream->writes))
        settle(CONTAINER_OF(stream->writes.next, rondo_stream_request, link), status);
    stream_update(stream);
    call_back_settled(stream);
    if (stream->shutdown)
        end_shutdown(stream, status);
}
