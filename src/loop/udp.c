#include "io.h"
#include "socket.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Keeps a flood of datagrams from starving the rest. */
enum { MAX_RECEIVES_PER_EVENT = 32 };

static void update(rondo_udp *udp)
{
    if (rondo_is_closing(&udp->handle))
        return;
    io_want(&udp->io, (udp->on_receive ? RONDO_READABLE : 0) |
                          (list_is_empty(&udp->sends) ? 0 : RONDO_WRITABLE));
    handle_set_active(&udp->handle, udp->on_receive);
}

static void receive_some(rondo_udp *udp, int events)
{
    rondo_source *source = &udp->handle.source;
    for (int i = 0; i < MAX_RECEIVES_PER_EVENT && udp->on_receive; i++) {
        rondo_receive_fn *on_receive = udp->on_receive;
        struct sockaddr_storage storage;
        struct sockaddr *sender = (struct sockaddr *)&storage;
        ssize_t size = events;
        if (events < 0)
            rondo_udp_receive_stop(udp);
        else if ((size = recvfrom(udp->io.fd, udp->buffer.iov_base, udp->buffer.iov_len,
                                  MSG_DONTWAIT, sender, &(socklen_t){sizeof storage})) < 0)
            size = -errno;
        if (size == -EAGAIN || size == -EINTR)
            return;
        callback_enter(source);
        on_receive(udp, size, size < 0 ? NULL : sender);
        callback_leave(source->loop);
        if (size < 0)
            return;
    }
}

static int send_now(const rondo_udp *udp, rondo_datagram datagram)
{
    while (sendto(udp->io.fd, datagram.data, datagram.size, MSG_DONTWAIT, datagram.to,
                  datagram.to_size) < 0)
        if (errno != EINTR)
            return errno == ENOBUFS ? -EAGAIN : -errno;
    return 0;
}

/* Sends what the kernel will take or, given a failure, gives that to all. */
static void settle_sends(rondo_udp *udp, int failure)
{
    while (!list_is_empty(&udp->sends)) {
        rondo_udp_request *request = CONTAINER_OF(udp->sends.next, rondo_udp_request, link);
        request->status = failure ? failure : send_now(udp, request->datagram);
        if (request->status == -EAGAIN)
            break;
        list_append(&udp->settled, list_shift(&udp->sends));
    }
    update(udp);
}

static void call_back_settled(rondo_udp *udp)
{
    rondo_link snapshot;
    list_snapshot(&snapshot, &udp->settled);
    for (rondo_link *link; (link = list_shift(&snapshot));) {
        rondo_udp_request *request = CONTAINER_OF(link, rondo_udp_request, link);
        request_enter_last(&request->source);
        if (request->on_done)
            request->on_done(request, request->status);
        callback_leave(udp->handle.source.loop);
    }
}

static void on_io(rondo_io *io, int events)
{
    rondo_udp *udp = CONTAINER_OF(io, rondo_udp, io);
    if (events < 0 || events & RONDO_READABLE)
        receive_some(udp, events);
    if (rondo_is_closing(&udp->handle) ||
        (events >= 0 && !(events & (RONDO_WRITABLE | IO_PENDING))))
        return;
    settle_sends(udp, events < 0 ? events : 0);
    call_back_settled(udp);
}

static void stop_udp(rondo_handle *handle)
{
    rondo_udp *udp = (rondo_udp *)handle;
    io_forget(&udp->io);
    if (udp->io.fd >= 0)
        close(udp->io.fd);
    udp->io.fd = -1;
    udp->on_receive = NULL;
}

static bool finish_udp(rondo_handle *handle)
{
    settle_sends((rondo_udp *)handle, -ECANCELED);
    call_back_settled((rondo_udp *)handle);
    return true;
}

void rondo_udp_init(rondo_loop *loop, rondo_udp *udp)
{
    static const handle_kind kind = {"udp", stop_udp, finish_udp};
    io_init(&udp->io, &udp->handle.source, -1, on_io);
    list_init(&udp->sends);
    list_init(&udp->settled);
    udp->on_receive = NULL;
    handle_init(loop, &udp->handle, &kind);
}

int rondo_udp_open(rondo_udp *udp, int fd)
{
    int type;
    if (getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) != 0)
        return -errno;
    if (type != SOCK_DGRAM || udp->io.fd >= 0 || rondo_is_closing(&udp->handle))
        return -EINVAL;
    udp->io.fd = fd;
    return 0;
}

int rondo_udp_bind(rondo_udp *udp, const struct sockaddr *address, socklen_t size, int flags)
{
    if (rondo_is_closing(&udp->handle))
        return -EINVAL;
    if (udp->io.fd < 0 &&
        (udp->io.fd = socket(address->sa_family, SOCK_DGRAM | SOCK_CLOEXEC, 0)) < 0)
        return -errno;
    return socket_bind(udp->io.fd, address, size, flags);
}

int rondo_udp_fd(const rondo_udp *udp)
{
    return udp->io.fd;
}

int rondo_udp_receive_start(rondo_udp *udp, void *buffer, size_t size, rondo_receive_fn *on_receive)
{
    if (!on_receive || udp->io.fd < 0)
        return on_receive ? -EBADF : -EINVAL;
    udp->buffer = (struct iovec){buffer, size};
    udp->on_receive = on_receive;
    update(udp);
    return 0;
}

void rondo_udp_receive_stop(rondo_udp *udp)
{
    udp->on_receive = NULL;
    update(udp);
}

int rondo_udp_try_send(rondo_udp *udp, rondo_datagram datagram)
{
    return list_is_empty(&udp->sends) ? send_now(udp, datagram) : -EAGAIN;
}

int rondo_udp_send(rondo_udp *udp, rondo_udp_request *request, rondo_datagram datagram,
                   rondo_udp_request_fn *on_done)
{
    if (udp->io.fd < 0 || datagram.to_size > sizeof request->to)
        return udp->io.fd < 0 ? -EBADF : -EINVAL;
    if (datagram.to)
        datagram.to = memcpy(&request->to, datagram.to, datagram.to_size);
    request->udp = udp;
    request->datagram = datagram;
    request->on_done = on_done;
    request_begin(udp->handle.source.loop, &request->source, "send");
    list_append(&udp->sends, &request->link);
    settle_sends(udp, 0);
    if (!list_is_empty(&udp->settled))
        io_defer(&udp->io);
    return 0;
}
