#include "fixture.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/un.h>

enum { LARGE_SIZE = 8 << 20 };

static rondo_stream server, near, far;
static rondo_stream_request requests[3];
static char buffer[64 * 1024], large[LARGE_SIZE];
static struct iovec parts[2];
static size_t received;
static struct sockaddr_storage bound;
static socklen_t bound_size;

static const char *error_name(int error)
{
    static const char *const names[] = {
        [ECANCELED] = "ECANCELED",   [ECONNREFUSED] = "ECONNREFUSED",
        [ECONNRESET] = "ECONNRESET", [EMFILE] = "EMFILE",
        [EPIPE] = "EPIPE",
    };
    bool is_listed = (size_t)error < sizeof names / sizeof *names && names[error];
    return is_listed ? names[error] : strerror(error);
}

static void run(void)
{
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
}

static void note_request(rondo_stream_request *request, int status)
{
    note(status ? error_name(-status) : request->source.name);
}

static void note_read(rondo_stream *stream, ssize_t size)
{
    (void)stream;
    char text[16] = {0};
    if (size > 0 && size < (ssize_t)sizeof text)
        memcpy(text, buffer, size);
    note(size > 0 ? text : size == 0 ? "end" : error_name((int)-size));
}

static void read_with(rondo_stream *stream, rondo_read_fn *on_read)
{
    assert_ok(rondo_stream_read_start(stream, buffer, sizeof buffer, on_read));
}

static void write_text(rondo_stream *stream, char *text)
{
    parts[0] = (struct iovec){text, strlen(text)};
    assert_ok(rondo_stream_write(stream, &requests[1], parts, 1, note_request));
}

static void write_large(void)
{
    parts[0] = (struct iovec){large, LARGE_SIZE / 2};
    parts[1] = (struct iovec){large + LARGE_SIZE / 2, LARGE_SIZE / 2};
    assert_ok(rondo_stream_write(&near, &requests[1], parts, 2, note_request));
}

static void open_stream(rondo_stream *stream, int fd)
{
    rondo_stream_init(loop, stream);
    assert_ok(rondo_stream_open(stream, fd));
}

static void open_pair(void)
{
    int fds[2];
    assert_ok(socketpair(AF_UNIX, SOCK_STREAM, 0, fds));
    open_stream(&near, fds[0]);
    open_stream(&far, fds[1]);
}

static void open_pipe(void)
{
    int fds[2];
    assert_ok(pipe(fds));
    open_stream(&far, fds[0]);
    open_stream(&near, fds[1]);
}

static void accept_far(rondo_stream *listener, int fd)
{
    open_stream(&far, fd);
    rondo_close(&listener->handle, NULL);
}

static int listen_at(const void *address, socklen_t size, rondo_accept_fn *on_accept)
{
    rondo_stream_init(loop, &server);
    int status = rondo_stream_bind(&server, address, size, 0);
    if (status)
        return status;
    bound_size = sizeof bound;
    assert_ok(getsockname(rondo_stream_fd(&server), (struct sockaddr *)&bound, &bound_size));
    return rondo_stream_listen(&server, 8, on_accept);
}

static void listen_on_loopback(rondo_accept_fn *on_accept)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_ok(listen_at(&address, sizeof address, on_accept));
}

static void connect_near(void)
{
    rondo_stream_init(loop, &near);
    assert_ok(rondo_stream_connect(&near, &requests[0], (struct sockaddr *)&bound, bound_size,
                                   note_request));
}

static void check_a_message_arrives(void)
{
    connect_near();
    write_text(&near, "hello");
    assert_ok(rondo_stream_shutdown(&near, &requests[2], note_request));
    run();
    read_with(&far, note_read);
    run();
    assert_log("connect write shutdown hello end");
}

TEST(tcp_over_ipv4)
{
    listen_on_loopback(accept_far);
    check_a_message_arrives();
}

TEST(tcp_over_ipv6)
{
    struct sockaddr_in6 address = {.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    int status = listen_at(&address, sizeof address, accept_far);
    if (status == -EADDRNOTAVAIL || status == -EAFNOSUPPORT)
        skip();
    assert_ok(status);
    check_a_message_arrives();
}

TEST(a_unix_socket_removes_its_file)
{
    char folder[] = "/tmp/rondo-XXXXXX";
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    assert_non_null(mkdtemp(folder));
    (void)snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", folder);
    assert_ok(listen_at(&address, sizeof address, accept_far));
    check_a_message_arrives();
    assert_ok(rmdir(folder));
}

TEST(a_refused_connect_cancels_its_writes)
{
    listen_on_loopback(accept_far);
    /* This ends the listening but keeps the port ours. */
    assert_ok(shutdown(rondo_stream_fd(&server), SHUT_RD));
    rondo_stream holder;
    rondo_stream_init(loop, &holder);
    assert_ok(rondo_stream_bind(&holder, (struct sockaddr *)&bound, bound_size, 0));
    rondo_close(&server.handle, NULL);
    connect_near();
    write_text(&near, "lost");
    run();
    rondo_close(&holder.handle, NULL);
    run();
    assert_log("ECONNREFUSED ECANCELED");
}

TEST(a_pipe_carries_bytes_and_its_end)
{
    open_pipe();
    write_text(&near, "hello");
    run();
    rondo_close(&near.handle, NULL);
    read_with(&far, note_read);
    run();
    assert_log("write hello end");
}

TEST(a_stream_that_was_shut_down_still_reads)
{
    open_pair();
    assert_ok(rondo_stream_shutdown(&near, &requests[0], note_request));
    assert_int_equal(rondo_stream_try_write(&near, &(struct iovec){"x", 1}, 1), -EPIPE);
    read_with(&far, note_read);
    run();
    write_text(&far, "reply");
    assert_ok(rondo_stream_shutdown(&far, &requests[2], NULL));
    run();
    read_with(&near, note_read);
    run();
    assert_log("shutdown end write reply end");
}

static void compare_with_large(rondo_stream *stream, ssize_t size)
{
    assert_true(size > 0);
    assert_memory_equal(buffer, large + received, size);
    if ((received += size) == LARGE_SIZE)
        rondo_stream_read_stop(stream);
}

TEST(a_write_waits_for_its_reader)
{
    for (size_t i = 0; i < LARGE_SIZE; i++)
        large[i] = (char)(i % 251);
    open_pair();
    write_large();
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_NO_WAIT), 1);
    assert_log("");
    assert_in_range(rondo_stream_queued_size(&near), 1, LARGE_SIZE - 1);
    assert_int_equal(rondo_stream_try_write(&near, &(struct iovec){"x", 1}, 1), 0);
    assert_int_equal(rondo_loop_collect(loop, 0), 0);
    read_with(&far, compare_with_large);
    run();
    assert_log("write");
    assert_int_equal(rondo_stream_queued_size(&near), 0);
}

TEST(closing_cancels_what_is_queued)
{
    open_pair();
    write_large();
    assert_ok(rondo_stream_shutdown(&near, &requests[2], note_request));
    near.handle.source.data = "closed";
    rondo_close(&near.handle, note_handle);
    run();
    assert_log("ECANCELED ECANCELED closed");
}

static void write_to_passed_fd(rondo_stream *stream, ssize_t size)
{
    int fd = rondo_stream_take_fd(stream);
    assert_int_equal(write(fd, buffer, size), size);
    assert_ok(close(fd));
    rondo_stream_read_stop(stream);
}

TEST(a_descriptor_travels_with_its_bytes)
{
    int fds[2];
    char text[8] = {0};
    assert_ok(pipe(fds));
    open_pair();
    rondo_stream_receive_fds(&far);
    read_with(&far, write_to_passed_fd);
    parts[0] = (struct iovec){"passed", 6};
    assert_ok(rondo_stream_write_fd(&near, &requests[0], parts, 1, fds[1], NULL));
    run();
    assert_ok(close(fds[1]));
    assert_int_equal(read(fds[0], text, sizeof text), 6);
    assert_string_equal(text, "passed");
    assert_ok(close(fds[0]));
}

TEST(a_reset_fails_the_read_and_the_next_write)
{
    listen_on_loopback(accept_far);
    connect_near();
    run();
    struct linger none = {.l_onoff = 1};
    assert_ok(setsockopt(rondo_stream_fd(&far), SOL_SOCKET, SO_LINGER, &none, sizeof none));
    rondo_close(&far.handle, NULL);
    read_with(&near, note_read);
    run();
    write_text(&near, "x");
    run();
    assert_log("connect ECONNRESET EPIPE");
}

TEST(a_queued_write_fails_when_the_reader_of_its_pipe_goes)
{
    void (*before)(int) = signal(SIGPIPE, SIG_IGN);
    open_pipe();
    write_large();
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_NO_WAIT), 1);
    rondo_close(&far.handle, NULL);
    run();
    assert_log("EPIPE");
    (void)signal(SIGPIPE, before);
}

static void accept_or_note(rondo_stream *listener, int fd)
{
    note(fd < 0 ? error_name(-fd) : "accepted");
    if (fd >= 0)
        accept_far(listener, fd);
}

TEST(a_listener_with_no_descriptors_refuses_and_goes_on)
{
    listen_on_loopback(accept_or_note);
    int refused = socket(AF_INET, SOCK_STREAM, 0), lowest_free = dup(refused);
    assert_ok(connect(refused, (struct sockaddr *)&bound, bound_size));
    struct rlimit limit;
    assert_ok(close(lowest_free) || getrlimit(RLIMIT_NOFILE, &limit));
    assert_ok(setrlimit(RLIMIT_NOFILE, &(struct rlimit){lowest_free, limit.rlim_max}));
    while (!run_log[0])
        assert_int_equal(rondo_loop_run(loop, RONDO_RUN_ONCE), 1);
    assert_int_equal(rondo_loop_run(loop, RONDO_RUN_NO_WAIT), 1);
    assert_ok(setrlimit(RLIMIT_NOFILE, &limit));
    assert_log("EMFILE");
    assert_int_equal(read(refused, buffer, 1), 0);
    assert_ok(close(refused));
    connect_near();
    run();
    assert_non_null(strstr(run_log, "accepted"));
}

static size_t two_bytes(void *data, rondo_source *source, size_t capacity)
{
    (void)data, (void)source, (void)capacity;
    return 2;
}

TEST(the_chooser_cuts_reads)
{
    rondo_loop_set_chooser(loop, &(rondo_chooser){.read_limit = two_bytes});
    open_pair();
    assert_int_equal(rondo_stream_try_write(&near, &(struct iovec){"hello", 5}, 1), 5);
    rondo_close(&near.handle, NULL);
    read_with(&far, note_read);
    run();
    assert_log("he ll o end");
}

static void write_again_and_shut_down(rondo_stream_request *request, int status)
{
    note_request(request, status);
    write_text(&near, "second");
    assert_ok(rondo_stream_shutdown(&near, &requests[2], note_request));
}

TEST(a_shutdown_is_called_back_after_every_write)
{
    open_pair();
    parts[1] = (struct iovec){"first", 5};
    assert_ok(rondo_stream_write(&near, &requests[0], &parts[1], 1, write_again_and_shut_down));
    run();
    assert_log("write write shutdown");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(tcp_over_ipv4),
        LOOP_TEST(tcp_over_ipv6),
        LOOP_TEST(a_unix_socket_removes_its_file),
        LOOP_TEST(a_refused_connect_cancels_its_writes),
        LOOP_TEST(a_pipe_carries_bytes_and_its_end),
        LOOP_TEST(a_stream_that_was_shut_down_still_reads),
        LOOP_TEST(a_write_waits_for_its_reader),
        LOOP_TEST(closing_cancels_what_is_queued),
        LOOP_TEST(a_descriptor_travels_with_its_bytes),
        LOOP_TEST(a_reset_fails_the_read_and_the_next_write),
        LOOP_TEST(a_queued_write_fails_when_the_reader_of_its_pipe_goes),
        LOOP_TEST(a_listener_with_no_descriptors_refuses_and_goes_on),
        LOOP_TEST(the_chooser_cuts_reads),
        LOOP_TEST(a_shutdown_is_called_back_after_every_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
