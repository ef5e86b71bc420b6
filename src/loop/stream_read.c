/* Reading from a stream. */
#include "stream_state.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Keeps one fast sender from starving the rest. */
enum { MAX_READS_PER_EVENT = 32 };

int rondo_stream_read_start(rondo_stream *stream, void *buffer, size_t size, rondo_read_fn *on_read)
{
    bool is_valid = on_read && size > 0 && !(stream->state & STREAM_LISTENING);
    int status = is_valid ? stream_check(stream) : -EINVAL;
    if (status)
        return status;
    stream->read_buffer = (struct iovec){buffer, size};
    stream->on_read = on_read;
    stream->state |= STREAM_READING;
    stream_update(stream);
    return 0;
}

void rondo_stream_read_stop(rondo_stream *stream)
{
    stream->state &= ~STREAM_READING;
    stream_update(stream);
}

void rondo_stream_receive_fds(rondo_stream *stream)
{
    stream->state |= STREAM_RECEIVES_FDS;
}

int rondo_stream_take_fd(rondo_stream *stream)
{
    int fd = stream->received_fd;
    stream->received_fd = -1;
    return fd;
}

/* There is room for exactly one descriptor, and the kernel closes any others. */
static ssize_t receive_with_fd(rondo_stream *stream, size_t size)
{
    _Alignas(struct cmsghdr) char control[CMSG_LEN(sizeof(int))];
    struct msghdr message = {.msg_iov = &(struct iovec){stream->read_buffer.iov_base, size},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    ssize_t received = recvmsg(stream->io.fd, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
    struct cmsghdr *header = received > 0 ? CMSG_FIRSTHDR(&message) : NULL;
    if (header && header->cmsg_level == SOL_SOCKET && header->cmsg_type == SCM_RIGHTS)
        memcpy(&stream->received_fd, CMSG_DATA(header), sizeof(int));
    return received;
}

static ssize_t read_some(rondo_stream *stream, size_t size)
{
    void *buffer = stream->read_buffer.iov_base;
    ssize_t received;
    do {
        if (!(stream->state & STREAM_SOCKET))
            received = read(stream->io.fd, buffer, size);
        else if (stream->state & STREAM_RECEIVES_FDS)
            received = receive_with_fd(stream, size);
        else
            received = recv(stream->io.fd, buffer, size, MSG_DONTWAIT);
    } while (received < 0 && errno == EINTR);
    return received < 0 ? -errno : received;
}

void stream_on_readable(rondo_stream *stream, int events)
{
    rondo_source *source = &stream->handle.source;
    for (int i = 0; i < MAX_READS_PER_EVENT && stream->state & STREAM_READING; i++) {
        size_t limit = source_read_limit(source, stream->read_buffer.iov_len);
        if (limit == 0 && events >= 0)
            return;
        ssize_t size = events < 0 ? events : read_some(stream, limit);
        if (size == -EAGAIN)
            return;
        if (size <= 0)
            rondo_stream_read_stop(stream);
        callback_enter(source);
        stream->on_read(stream, size);
        callback_leave(source->loop);
        if (stream->received_fd >= 0)
            close(rondo_stream_take_fd(stream));
        /* A short read has taken all there was. */
        if (size <= 0 || (size_t)size < limit)
            return;
    }
}
