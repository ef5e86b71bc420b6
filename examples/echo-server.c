/*
 * A TCP echo server on the loop alone: `example-echo-server [PORT]` listens on 127.0.0.1.
 * A client that does not read is not read from either, so it holds one buffer's worth at most.
 */
#include <rondo/rondo.h>

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    rondo_stream_request request;
    struct iovec part;
    char bytes[];
} backlog;

static char buffer[64 * 1024]; /* shared by all clients */

static void on_read(rondo_stream *client, ssize_t size);

static void free_client(rondo_handle *handle)
{
    free(handle);
}

static void hang_up(rondo_stream *client)
{
    if (!rondo_is_closing(&client->handle))
        rondo_close(&client->handle, free_client);
}

static void read_on(rondo_stream *client)
{
    if (rondo_stream_read_start(client, buffer, sizeof buffer, on_read) != 0)
        hang_up(client);
}

static void on_backlog_written(rondo_stream_request *request, int status)
{
    (status == 0 ? read_on : hang_up)(request->stream);
    free(request);
}

static bool write_later(rondo_stream *client, const char *bytes, size_t size)
{
    backlog *rest = malloc(sizeof *rest + size);
    if (!rest)
        return false;
    rest->part = (struct iovec){memcpy(rest->bytes, bytes, size), size};
    if (rondo_stream_write(client, &rest->request, &rest->part, 1, on_backlog_written) != 0) {
        free(rest);
        return false;
    }
    rondo_stream_read_stop(client);
    return true;
}

/* The end is read only when nothing is left to write, so it needs no shutdown. */
static void on_read(rondo_stream *client, ssize_t size)
{
    ssize_t sent = size > 0 ? rondo_stream_try_write(client, &(struct iovec){buffer, size}, 1) : -1;
    if (sent < 0 || (sent < size && !write_later(client, buffer + sent, size - sent)))
        hang_up(client);
}

static void on_accept(rondo_stream *server, int fd)
{
    if (fd < 0) {
        (void)fprintf(stderr, "echo-server: cannot accept: %s\n", strerror(-fd));
        return;
    }
    rondo_stream *client = malloc(sizeof *client);
    if (client)
        rondo_stream_init(server->handle.source.loop, client);
    if (client && rondo_stream_open(client, fd) == 0) {
        read_on(client);
        return;
    }
    close(fd);
    if (client)
        hang_up(client);
}

static int serve(rondo_loop *loop, in_port_t port)
{
    static rondo_stream server;
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    rondo_stream_init(loop, &server);
    int status = rondo_stream_bind(&server, (struct sockaddr *)&address, size, 0);
    if (status || (status = rondo_stream_listen(&server, SOMAXCONN, on_accept)))
        return status;
    if (getsockname(rondo_stream_fd(&server), (struct sockaddr *)&address, &size) == 0)
        printf("listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    (void)fflush(stdout);
    return rondo_loop_run(loop, RONDO_RUN_DEFAULT);
}

int main(int argc, char **argv)
{
    char *end = "";
    unsigned long port = argc > 1 ? strtoul(argv[1], &end, 10) : 0;
    if (argc > 2 || *end || port > UINT16_MAX) {
        (void)fprintf(stderr, "usage: %s [PORT]\n", argv[0]);
        return 2;
    }
    rondo_loop *loop;
    int status = rondo_loop_create(&loop);
    if (status == 0)
        status = serve(loop, (in_port_t)port);
    if (status < 0)
        (void)fprintf(stderr, "echo-server: %s\n", strerror(-status));
    return status < 0;
}
