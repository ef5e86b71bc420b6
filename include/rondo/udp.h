/* UDP sockets. Set socket options, or connect, on rondo_udp_fd. */
#ifndef RONDO_UDP_H
#define RONDO_UDP_H

#include <rondo/stream.h>

#include <netinet/in.h>

RONDO_API_BEGIN

typedef struct rondo_udp rondo_udp;
typedef struct rondo_udp_request rondo_udp_request;

/* One datagram of `size` bytes is in the buffer, cut to fit. An error has no sender, and ends
 * nothing. */
typedef void rondo_receive_fn(rondo_udp *udp, ssize_t size, const struct sockaddr *sender);
/* -ECANCELED if the socket was closed first. It is never called from rondo_udp_send. */
typedef void rondo_udp_request_fn(rondo_udp_request *request, int status);

/* `to` is NULL on a connected socket. */
typedef struct {
    const void *data;
    size_t size;
    const struct sockaddr *to;
    socklen_t to_size;
} rondo_datagram;

struct rondo_udp_request {
    rondo_source source;
    rondo_udp *udp;
    /* private */
    rondo_udp_request_fn *on_done;
    rondo_link link;
    rondo_datagram datagram;
    struct sockaddr_in6 to;
    int status;
};

struct rondo_udp {
    rondo_handle handle;
    /* private */
    rondo_io io;
    rondo_receive_fn *on_receive;
    struct iovec buffer;
    rondo_link sends, settled;
};

/* It has no descriptor until it is opened or bound. */
void rondo_udp_init(rondo_loop *loop, rondo_udp *udp);
/* Takes over a datagram socket. */
int rondo_udp_open(rondo_udp *udp, int fd);
/* `flags` are the RONDO_BIND_ ones. */
int rondo_udp_bind(rondo_udp *udp, const struct sockaddr *address, socklen_t size, int flags);
/* -1 if it has none. */
int rondo_udp_fd(const rondo_udp *udp);

/* The buffer is used only from just before each callback. */
int rondo_udp_receive_start(rondo_udp *udp, void *buffer, size_t size,
                            rondo_receive_fn *on_receive);
void rondo_udp_receive_stop(rondo_udp *udp);

/* Sends now, or returns -EAGAIN if the kernel is full or sends are queued. */
int rondo_udp_try_send(rondo_udp *udp, rondo_datagram datagram);
/* Keep the data until the callback. The address is copied. */
int rondo_udp_send(rondo_udp *udp, rondo_udp_request *request, rondo_datagram datagram,
                   rondo_udp_request_fn *on_done);

RONDO_API_END

#endif
