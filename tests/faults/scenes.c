#include "scenes.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

#define UNUSED __attribute__((unused))

static rondo_stream streams[3];
static rondo_stream_request requests[4];
static char buffer[64 * 1024];

static void reach_goal(UNUSED rondo_stream_request *request, int status)
{
    if (scene_ok(status))
        scene_goal();
}

static bool open_stream(rondo_loop *loop, rondo_stream *stream, int fd)
{
    rondo_stream_init(loop, stream);
    int status = rondo_stream_open(stream, fd);
    if (status)
        close(fd);
    return scene_ok(status);
}

/* ---- Timers and hooks. There are enough timers for their heap to grow twice. ---- */

enum { TIMER_COUNT = 40 };

static void on_timer(UNUSED rondo_timer *timer)
{
    scene_goal();
}

static void on_hook(rondo_hook *hook)
{
    rondo_hook_stop(hook);
    scene_goal();
}

static void begin_timers(rondo_loop *loop)
{
    static rondo_timer timers[TIMER_COUNT];
    static rondo_hook hook;
    bool ok = scene_ok(rondo_hook_init(loop, &hook, RONDO_PHASE_CHECK)) &&
              scene_ok(rondo_hook_start(&hook, on_hook));
    for (int i = 0; i < TIMER_COUNT && ok; i++) {
        rondo_timer_init(loop, &timers[i]);
        ok = scene_ok(rondo_timer_start(&timers[i], on_timer, i % 3, 0));
    }
}

/* ---- The pool, wake-ups and look-ups ---- */

enum { WORK_COUNT = 6 };

static bool do_nothing(UNUSED rondo_work *work)
{
    return false;
}

static void on_work(UNUSED rondo_work *work, int status)
{
    if (scene_ok(status))
        scene_goal();
}

static void on_wakeup(UNUSED rondo_wakeup *wakeup)
{
    scene_goal();
}

static void begin_work(rondo_loop *loop)
{
    static rondo_work works[WORK_COUNT];
    static rondo_wakeup wakeup;
    rondo_wakeup_init(loop, &wakeup, on_wakeup);
    rondo_wakeup_send(&wakeup);
    for (int i = 0; i < WORK_COUNT; i++)
        if (!scene_ok(rondo_work_submit(loop, &works[i], NULL, do_nothing, on_work)))
            return;
}

static size_t run_first_only(UNUSED void *data, UNUSED rondo_ready *ready, UNUSED size_t count)
{
    return 1;
}

static rondo_work *step_last(UNUSED void *data, rondo_work *const *started, size_t count)
{
    return started[count - 1];
}

static void begin_chosen_work(rondo_loop *loop)
{
    rondo_loop_set_chooser(loop, &(rondo_chooser){.order = run_first_only, .next_step = step_last});
    begin_work(loop);
}

static void on_name(rondo_name_lookup *lookup, int status)
{
    if (!scene_ok(status))
        return;
    assert_string_equal(lookup->host, "127.0.0.1");
    scene_goal();
}

static void on_addresses(rondo_address_lookup *lookup, int status, struct addrinfo *found)
{
    static rondo_name_lookup back;
    if (scene_ok(status))
        scene_ok(rondo_look_up_name(lookup->work.source.loop, &back, found->ai_addr,
                                    found->ai_addrlen, NI_NUMERICHOST | NI_NUMERICSERV, on_name));
    if (found)
        freeaddrinfo(found);
}

static void begin_lookups(rondo_loop *loop)
{
    static rondo_address_lookup lookup;
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST};
    scene_ok(rondo_look_up_addresses(loop, &lookup, "127.0.0.1", NULL, &hints, on_addresses));
}

/* ---- Streams. More is sent than the kernel takes at once. ---- */

static char payload[96 * 1024];
static size_t size_to_come;
static int fds_to_come;

static void on_read(rondo_stream *stream, ssize_t size)
{
    if (!scene_ok(size))
        return;
    int fd = rondo_stream_take_fd(stream);
    fds_to_come -= fd >= 0 && close(fd) == 0;
    assert_in_range(size, 0, size_to_come);
    size_to_come -= size;
    if (size > 0 && size_to_come == 0) {
        assert_int_equal(fds_to_come, 0);
        scene_goal();
    }
    if (size == 0)
        scene_goal();
}

static bool start_reading(rondo_stream *stream)
{
    return scene_ok(rondo_stream_read_start(stream, buffer, sizeof buffer, on_read));
}

static bool send_payload(rondo_stream *stream, int passed_fd)
{
    static struct iovec parts[3];
    parts[0] = parts[1] = (struct iovec){payload, 1};
    parts[2] = (struct iovec){payload, sizeof payload};
    size_to_come = sizeof payload + 2;
    fds_to_come = passed_fd >= 0;
    return scene_ok(rondo_stream_write_fd(stream, &requests[0], parts, 2, passed_fd, reach_goal)) &&
           scene_ok(rondo_stream_write(stream, &requests[1], parts + 2, 1, reach_goal));
}

static void on_accept(rondo_stream *server, int fd)
{
    if (!scene_ok(fd) || !open_stream(server->handle.source.loop, &streams[2], fd))
        return;
    if (fds_to_come)
        rondo_stream_receive_fds(&streams[2]);
    start_reading(&streams[2]);
}

static void begin_sockets(rondo_loop *loop, struct sockaddr *address, socklen_t size, int passed_fd)
{
    rondo_stream *server = &streams[0], *client = &streams[1];
    rondo_stream_init(loop, server);
    rondo_stream_init(loop, client);
    if (!scene_ok(rondo_stream_bind(server, address, size, 0)) ||
        !scene_ok(rondo_stream_listen(server, 1, on_accept)))
        return;
    assert_int_equal(getsockname(rondo_stream_fd(server), address, &size), 0);
    if (!scene_ok(rondo_stream_connect(client, &requests[2], address, size, reach_goal)))
        return;
    int room = sizeof payload / 3;
    assert_int_equal(setsockopt(rondo_stream_fd(client), SOL_SOCKET, SO_SNDBUF, &room, sizeof room),
                     0);
    if (send_payload(client, passed_fd))
        scene_ok(rondo_stream_shutdown(client, &requests[3], reach_goal));
}

static struct sockaddr_in loopback(void)
{
    return (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static void begin_tcp(rondo_loop *loop)
{
    struct sockaddr_in address = loopback();
    begin_sockets(loop, (struct sockaddr *)&address, sizeof address, -1);
}

static void begin_unix_socket(rondo_loop *loop)
{
    struct sockaddr_un address = {AF_UNIX, "socket"};
    unlink(address.sun_path);
    begin_sockets(loop, (struct sockaddr *)&address, sizeof address,
                  scene_keep(open(".", O_RDONLY)));
}

static void begin_pipe(rondo_loop *loop)
{
    int fds[2];
    assert_int_equal(pipe(fds), 0);
    if (!open_stream(loop, &streams[0], fds[0]))
        close(fds[1]);
    else if (open_stream(loop, &streams[1], fds[1]) && send_payload(&streams[1], -1))
        start_reading(&streams[0]);
}

static void begin_terminal(rondo_loop *loop)
{
    int master = scene_keep(posix_openpt(O_RDWR | O_NOCTTY));
    assert_int_equal(unlockpt(master), 0);
    int fd = open(ptsname(master), O_RDWR | O_NOCTTY);
    assert_int_equal(write(master, "a\n", 2), 2);
    size_to_come = 2;
    fds_to_come = 0;
    if (open_stream(loop, &streams[0], fd))
        start_reading(&streams[0]);
}

/* ---- UDP ---- */

static void on_datagram(UNUSED rondo_udp *udp, ssize_t size, UNUSED const struct sockaddr *sender)
{
    if (!scene_ok(size))
        return;
    assert_int_equal(size, 4);
    scene_goal();
}

static void on_sent(UNUSED rondo_udp_request *request, int status)
{
    reach_goal(NULL, status);
}

static void begin_udp(rondo_loop *loop)
{
    static rondo_udp receiver, sender;
    static rondo_udp_request sends[2];
    struct sockaddr_in address = loopback();
    rondo_datagram datagram = {"ping", 4, (struct sockaddr *)&address, sizeof address};
    rondo_udp_init(loop, &receiver);
    rondo_udp_init(loop, &sender);
    if (!scene_ok(rondo_udp_bind(&receiver, datagram.to, sizeof address, 0)) ||
        !scene_ok(rondo_udp_receive_start(&receiver, buffer, sizeof buffer, on_datagram)))
        return;
    assert_int_equal(
        getsockname(rondo_udp_fd(&receiver), (struct sockaddr *)&address, &datagram.to_size), 0);
    int fd = socket(AF_INET, SOCK_DGRAM, 0);
    if (!scene_ok(rondo_udp_open(&sender, fd)))
        close(fd);
    else if (scene_ok(rondo_udp_send(&sender, &sends[0], datagram, on_sent)))
        scene_ok(rondo_udp_send(&sender, &sends[1], datagram, on_sent));
}

/* ---- Descriptors, files and signals ---- */

static void on_ready(rondo_watcher *watcher, int events)
{
    if (!scene_ok(events))
        return;
    if (events == RONDO_WRITABLE)
        scene_ok(rondo_watcher_start(watcher, on_ready, RONDO_READABLE));
    scene_goal();
}

static void begin_watcher(rondo_loop *loop)
{
    static rondo_watcher watcher;
    int fds[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, fds), 0);
    assert_int_equal(write(scene_keep(fds[0]), "a", 1), 1);
    if (scene_ok(rondo_watcher_init(loop, &watcher, scene_keep(fds[1]))))
        scene_ok(rondo_watcher_start(&watcher, on_ready, RONDO_WRITABLE));
}

static void on_change(rondo_file_watcher *watcher, const char *name, int events)
{
    if (!scene_ok(events))
        return;
    assert_string_equal(name, "watched");
    rondo_file_watcher_stop(watcher);
    scene_goal();
}

static void begin_file_watchers(rondo_loop *loop)
{
    static rondo_file_watcher of_folder, of_file;
    int fd = scene_keep(creat("watched", 0600));
    rondo_file_watcher_init(loop, &of_folder);
    rondo_file_watcher_init(loop, &of_file);
    if (scene_ok(rondo_file_watcher_start(&of_folder, on_change, ".")) &&
        scene_ok(rondo_file_watcher_start(&of_file, on_change, "watched")))
        assert_int_equal(write(fd, "a", 1), 1);
}

static void on_signal(UNUSED rondo_signal *listener, UNUSED int number)
{
    scene_goal();
}

static void begin_signal(rondo_loop *loop)
{
    static rondo_signal listener;
    rondo_signal_init(loop, &listener);
    if (scene_ok(rondo_signal_start(&listener, on_signal, SIGUSR1)))
        assert_int_equal(raise(SIGUSR1), 0);
}

/* ---- Children ---- */

static rondo_child child;

static void on_child_exit(UNUSED rondo_child *ended, int status, int signal_number)
{
    if (!scene_ok(status))
        return;
    assert_true(status == 7 || signal_number == SIGKILL);
    scene_goal();
}

static void begin_script(rondo_loop *loop)
{
    int script = creat("script", 0700);
    assert_int_equal(write(script, "exit 7\n", 7), 7);
    close(script);
    /* Standard error comes from a lower descriptor, so it has to be copied first. */
    int fds[] = {-1, -1, -1, -1, STDERR_FILENO};
    rondo_child_options options = {.file = "./script",
                                   .args = (char *[]){"script", NULL},
                                   .cwd = ".",
                                   .fds = fds,
                                   .fd_count = 5,
                                   .gid = getgid()};
#ifndef RONDO_BACKEND_POSIX
    options.flags = RONDO_CHILD_SET_GID;
#endif
    scene_ok(rondo_child_spawn(loop, &child, &options, on_child_exit));
}

/* It runs until the scene is over, when its input is closed. */
static bool spawn_cat(rondo_loop *loop)
{
    int fds[2];
    assert_int_equal(pipe(fds), 0);
    scene_keep(fds[0]);
    scene_keep(fds[1]);
    rondo_child_options options = {.file = "cat",
                                   .args = (char *[]){"cat", NULL},
                                   .env = (char *[]){"PATH=/bin", NULL},
                                   .fds = fds,
                                   .fd_count = 1};
    return scene_ok(rondo_child_spawn(loop, &child, &options, on_child_exit));
}

static void begin_killed_child(rondo_loop *loop)
{
    if (spawn_cat(loop))
        scene_ok(rondo_child_kill(&child, SIGKILL));
}

static void begin_abandoned_child(rondo_loop *loop)
{
    if (spawn_cat(loop))
        scene_goal();
}

const scene scenes[] = {
    {"timers", begin_timers, TIMER_COUNT + 1},
    {"work", begin_work, WORK_COUNT + 1},
    {"chosen work", begin_chosen_work, WORK_COUNT + 1},
    {"look-ups", begin_lookups, 1},
    {"tcp", begin_tcp, 6},
    {"unix socket", begin_unix_socket, 6},
    {"pipe", begin_pipe, 3},
    {"terminal", begin_terminal, 1},
    {"udp", begin_udp, 4},
    {"watcher", begin_watcher, 2},
    {"file watchers", begin_file_watchers, 2},
    {"signal", begin_signal, 1},
    {"script", begin_script, 1},
    {"killed child", begin_killed_child, 1},
    {"abandoned child", begin_abandoned_child, 1},
    {0},
};
