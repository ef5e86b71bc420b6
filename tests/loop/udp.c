#include "fixture.h"

#include <arpa/inet.h>

static rondo_udp receiver, sender;
static rondo_udp_request requests[3];
static char buffer[16];

static struct sockaddr_in bind_to_loopback(rondo_udp *udp)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    rondo_udp_init(loop, udp);
    assert_ok(rondo_udp_bind(udp, (struct sockaddr *)&address, size, 0));
    assert_ok(getsockname(rondo_udp_fd(udp), (struct sockaddr *)&address, &size));
    return address;
}

static void note_datagram(rondo_udp *udp, ssize_t size, const struct sockaddr *from)
{
    assert_int_equal(from->sa_family, AF_INET);
    buffer[size] = '\0';
    note(size > 0 ? buffer : "empty");
    if (size == 0)
        rondo_udp_receive_stop(udp);
}

static void note_sent(rondo_udp_request *request, int status)
{
    (void)request;
    note(status == 0 ? "sent" : status == -EMSGSIZE ? "too-large" : "failed");
}

TEST(sends_end_in_the_pending_phase_and_datagrams_keep_their_bounds)
{
    static const char huge[70000];
    struct sockaddr_in address = bind_to_loopback(&receiver);
    const struct sockaddr *to = (struct sockaddr *)&address;
    const rondo_datagram datagrams[] = {{"one", 3, to, sizeof address},
                                        {huge, sizeof huge, to, sizeof address},
                                        {"", 0, to, sizeof address}};
    bind_to_loopback(&sender);
    assert_ok(rondo_udp_receive_start(&receiver, buffer, sizeof buffer - 1, note_datagram));
    for (int i = 0; i < 3; i++)
        assert_ok(rondo_udp_send(&sender, &requests[i], datagrams[i], note_sent));
    assert_log("");
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("sent too-large sent one empty");
}

TEST(a_port_in_use_and_a_descriptor_of_another_kind_are_refused)
{
    struct sockaddr_in address = bind_to_loopback(&receiver);
    int fds[2];
    assert_ok(socketpair(AF_UNIX, SOCK_STREAM, 0, fds));
    rondo_udp_init(loop, &sender);
    assert_int_equal(rondo_udp_open(&sender, fds[0]), -EINVAL);
    assert_int_equal(rondo_udp_bind(&sender, (struct sockaddr *)&address, sizeof address, 0),
                     -EADDRINUSE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(sends_end_in_the_pending_phase_and_datagrams_keep_their_bounds),
        LOOP_TEST(a_port_in_use_and_a_descriptor_of_another_kind_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
