/*
 * Streams: TCP and Unix sockets, pipes and terminals. Set socket options on rondo_stream_fd.
 * A write to a pipe with no reader raises SIGPIPE unless the program ignores that; a socket's does
 * not.
 */
#ifndef RONDO_STREAM_H
#define RONDO_STREAM_H

#include <rondo/loop.h>

#include <sys/socket.h>
#include <sys/types.h>
#include <sys/uio.h>

RONDO_API_BEGIN

typedef struct rondo_stream rondo_stream;
typedef struct rondo_stream_request rondo_stream_request;

/* `size` bytes are in the buffer. After 0, which is the end, or a negative errno, reading stops. */
typedef void rondo_read_fn(rondo_stream *stream, ssize_t size);
/*
 * The callback owns `fd`, unless it is a negative errno. With -EMFILE or -ENFILE, the connections
 * that waited have been refused.
 */
typedef void rondo_accept_fn(rondo_stream *server, int fd);
/* -ECANCELED if the stream was closed first. It is never called from the function that began it. */
typedef void rondo_stream_request_fn(rondo_stream_request *request, int status);

/* A connect, a write or a shutdown. */
struct rondo_stream_request {
    rondo_source source;
    rondo_stream *stream;
    /* private */
    rondo_stream_request_fn *on_done;
    rondo_link link;
    struct iovec *parts;
    size_t part_count;
    int status, passed_fd;
};

struct rondo_stream {
    rondo_handle handle;
    /* private */
    rondo_io io;
    unsigned state;
    int received_fd;
    union {
        rondo_read_fn *on_read;
        rondo_accept_fn *on_accept;
    };
    struct iovec read_buffer;
    rondo_link writes, settled;
    size_t queued_size;
    rondo_stream_request *connect, *shutdown;
};

enum { RONDO_BIND_REUSE_PORT = 1, RONDO_BIND_IPV6_ONLY = 2, RONDO_BIND_REUSE_ADDRESS = 4 };

/* It has no descriptor until it is opened, bound or connected. */
void rondo_stream_init(rondo_loop *loop, rondo_stream *stream);
/*
 * Takes over a descriptor and makes it non-blocking. Closing the stream closes it, unless it is 0,
 * 1 or 2. A terminal is opened anew, so that others who share it are not affected.
 */
int rondo_stream_open(rondo_stream *stream, int fd);
/* -1 if it has none. */
int rondo_stream_fd(const rondo_stream *stream);

/*
 * `flags` are the RONDO_BIND_ ones, and a stream always reuses the address. A Unix socket's file is
 * removed when the stream is closed.
 */
int rondo_stream_bind(rondo_stream *stream, const struct sockaddr *address, socklen_t size,
                      int flags);
/* Accepts one connection a turn. Give each to rondo_stream_open. */
int rondo_stream_listen(rondo_stream *stream, int backlog, rondo_accept_fn *on_accept);
/* Writes and a shutdown may be queued before it is done. */
int rondo_stream_connect(rondo_stream *stream, rondo_stream_request *request,
                         const struct sockaddr *address, socklen_t size,
                         rondo_stream_request_fn *on_done);

/* The buffer is filled just before each callback, so all of a loop's streams can share one. */
int rondo_stream_read_start(rondo_stream *stream, void *buffer, size_t size,
                            rondo_read_fn *on_read);
void rondo_stream_read_stop(rondo_stream *stream);

/* Returns how many bytes the kernel took now: 0 if it is full or writes are queued. */
ssize_t rondo_stream_try_write(rondo_stream *stream, const struct iovec *parts, size_t count);
/* Writes all, in order. Keep `parts`, which the loop changes, and their bytes until `on_done`. */
int rondo_stream_write(rondo_stream *stream, rondo_stream_request *request, struct iovec *parts,
                       size_t count, rondo_stream_request_fn *on_done);
/* Bytes that the kernel has not taken yet. A producer should pause while this is large. */
size_t rondo_stream_queued_size(const rondo_stream *stream);
/* Ends this side once all is written. Reading goes on. */
int rondo_stream_shutdown(rondo_stream *stream, rondo_stream_request *request,
                          rondo_stream_request_fn *on_done);

/* On a Unix socket: a write that passes a copy of `fd`, which must stay open until the callback. */
int rondo_stream_write_fd(rondo_stream *stream, rondo_stream_request *request, struct iovec *parts,
                          size_t count, int fd, rondo_stream_request_fn *on_done);
/* From here on, a descriptor that comes with a read is kept until its callback returns. */
void rondo_stream_receive_fds(rondo_stream *stream);
/* In a read callback: that descriptor, now the caller's, or -1. */
int rondo_stream_take_fd(rondo_stream *stream);

RONDO_API_END

#endif
