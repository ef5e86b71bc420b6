/* poll, and a pipe to itself for wake-ups. */
#include "asked.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 16, LONGEST_NAP_MS = 16 };

static int make_room(system_poller *poller)
{
    if (poller->count < poller->capacity)
        return 0;
    size_t capacity = poller->capacity ? 2 * poller->capacity : FIRST_CAPACITY;
    struct pollfd *fds = reallocarray(poller->fds, capacity, sizeof *fds);
    if (!fds)
        return -ENOMEM;
    poller->fds = fds;
    rondo_io **ios = reallocarray(poller->ios, capacity, sizeof(rondo_io *));
    if (!ios)
        return -ENOMEM;
    poller->ios = ios;
    poller->capacity = capacity;
    return 0;
}

static int append(system_poller *poller, rondo_io *io, int fd, short events)
{
    int status = make_room(poller);
    if (status)
        return status;
    poller->fds[poller->count] = (struct pollfd){fd, events, 0};
    poller->ios[poller->count++] = io;
    return 0;
}

int system_poller_open(system_poller *poller)
{
    poller->fds = NULL;
    poller->ios = NULL;
    poller->count = poller->capacity = 0;
    if (pipe2(poller->wake_fds, O_CLOEXEC | O_NONBLOCK) != 0)
        return -errno;
    int status = append(poller, NULL, poller->wake_fds[0], POLLIN);
    if (status)
        system_poller_close(poller);
    return status;
}

void system_poller_close(system_poller *poller)
{
    close(poller->wake_fds[0]);
    close(poller->wake_fds[1]);
    free(poller->fds);
    free(poller->ios);
}

int system_can_watch(system_poller *poller, int fd)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return -errno;
    if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))
        return -EPERM;
    for (size_t i = 0; i < poller->count; i++)
        if (poller->fds[i].fd == fd)
            return -EEXIST;
    return 0;
}

static bool is_asked(int fd)
{
    return fd == FD_OF_CHILD || fd == FD_OF_FILES;
}

static void move_entries(system_poller *poller, size_t to, size_t from, size_t count)
{
    memmove(poller->fds + to, poller->fds + from, count * sizeof *poller->fds);
    memmove(poller->ios + to, poller->ios + from, count * sizeof(rondo_io *));
}

int system_watch(system_poller *poller, rondo_io *io)
{
    short events = (short)((io->wanted & RONDO_READABLE ? POLLIN : 0) |
                           (io->wanted & RONDO_WRITABLE ? POLLOUT : 0));
    if (!io->registered) {
        int status = is_asked(io->fd) ? 0 : system_can_watch(poller, io->fd);
        return status ? status : append(poller, io, io->fd, events);
    }
    size_t at = 1;
    while (poller->ios[at] != io)
        at++;
    if (events)
        poller->fds[at].events = events;
    else
        move_entries(poller, at, at + 1, --poller->count - at);
    return 0;
}

static int events_at(system_poller *poller, size_t at)
{
    struct pollfd *entry = &poller->fds[at];
    rondo_io *io = poller->ios[at];
    if (entry->fd == FD_OF_CHILD)
        return child_has_ended(CONTAINER_OF(io, rondo_child, io)) ? RONDO_READABLE : 0;
    if (entry->fd == FD_OF_FILES)
        return files_have_changed(CONTAINER_OF(io, system_files, io)) ? RONDO_READABLE : 0;
    /* It was closed while watched. Left in, it would end every wait. */
    if (entry->revents & POLLNVAL)
        entry->fd = -1;
    return (entry->revents & POLLIN ? RONDO_READABLE : 0) |
           (entry->revents & POLLOUT ? RONDO_WRITABLE : 0) |
           (entry->revents & POLLERR ? IO_ERROR : 0) | (entry->revents & POLLHUP ? IO_HANG_UP : 0);
}

/*
 * poll does not tell which became ready first. As with epoll, those that were just reported lead
 * the next batch, unless this one was full: then the rest get their turn.
 */
static void requeue(system_poller *poller, struct pollfd *reported, size_t count, bool was_full,
                    const system_event *events)
{
    size_t rest = poller->count - 1 - count, first = was_full ? 1 + rest : 1;
    if (!was_full)
        move_entries(poller, 1 + count, 1, rest);
    for (size_t i = 0; i < count; i++) {
        poller->fds[first + i] = reported[i];
        poller->ios[first + i] = events[i].io;
    }
}

static int gather(system_poller *poller)
{
    struct pollfd reported[POLL_BATCH];
    size_t woken = 0, count = 0, kept = 1;
    if (poller->fds[0].revents) {
        char bytes[64];
        /* What this leaves only ends the next wait early. */
        (void)!read(poller->wake_fds[0], bytes, sizeof bytes);
        poller->events[woken++] = (system_event){NULL, RONDO_READABLE};
    }
    system_event *found = poller->events + woken;
    for (size_t at = 1; at < poller->count; at++) {
        int events = woken + count < POLL_BATCH ? events_at(poller, at) : 0;
        if (events) {
            reported[count] = poller->fds[at];
            found[count++] = (system_event){poller->ios[at], events};
        } else {
            poller->fds[kept] = poller->fds[at];
            poller->ios[kept++] = poller->ios[at];
        }
    }
    requeue(poller, reported, count, woken + count == POLL_BATCH, found);
    return (int)(woken + count);
}

static int poll_once(system_poller *poller, int timeout_ms)
{
    return poll(poller->fds, poller->count, timeout_ms) < 0 ? -errno : gather(poller);
}

static bool has_any_to_ask(const system_poller *poller)
{
    for (size_t i = 1; i < poller->count; i++)
        if (is_asked(poller->fds[i].fd))
            return true;
    return false;
}

int system_wait(system_poller *poller, int timeout_ms)
{
    if (timeout_ms == 0 || !has_any_to_ask(poller))
        return poll_once(poller, timeout_ms);
    uint64_t began_ns = system_clock_ns();
    /* The naps begin short, as an exit tends to follow an event such as the end of the output. */
    for (int nap_ms = 0;;) {
        int count = poll_once(poller, nap_ms);
        int64_t left_ms = timeout_ms < 0
                              ? LONGEST_NAP_MS
                              : timeout_ms - (int64_t)((system_clock_ns() - began_ns) / NS_PER_MS);
        if (count != 0 || left_ms <= 0)
            return count;
        if (nap_ms < LONGEST_NAP_MS)
            nap_ms = nap_ms ? 2 * nap_ms : 1;
        if (nap_ms > left_ms)
            nap_ms = (int)left_ms;
    }
}

void system_wake(system_poller *poller)
{
    /* This fails only if the pipe is full, which ends a wait too. */
    (void)!write(poller->wake_fds[1], "", 1);
}

int system_spare_fd(void)
{
    int fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
    return fd < 0 ? -errno : fd;
}
