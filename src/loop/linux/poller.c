/* epoll, and an eventfd for wake-ups. */
#include "../system.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

_Static_assert((int)RONDO_READABLE == EPOLLIN && (int)RONDO_WRITABLE == EPOLLOUT &&
                   (int)IO_ERROR == EPOLLERR && (int)IO_HANG_UP == EPOLLHUP,
               "events are epoll's");

int system_poller_open(system_poller *poller)
{
    poller->fd = epoll_create1(EPOLL_CLOEXEC);
    if (poller->fd < 0)
        return -errno;
    poller->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    /* Edge-triggered, so it never has to be read. */
    struct epoll_event event = {.events = EPOLLIN | EPOLLET, .data.ptr = NULL};
    if (poller->wake_fd >= 0 && epoll_ctl(poller->fd, EPOLL_CTL_ADD, poller->wake_fd, &event) == 0)
        return 0;
    int status = -errno;
    system_poller_close(poller);
    return status;
}

void system_poller_close(system_poller *poller)
{
    if (poller->wake_fd >= 0)
        close(poller->wake_fd);
    close(poller->fd);
}

int system_can_watch(system_poller *poller, int fd)
{
    struct epoll_event probe = {0};
    if (epoll_ctl(poller->fd, EPOLL_CTL_ADD, fd, &probe) != 0 ||
        epoll_ctl(poller->fd, EPOLL_CTL_DEL, fd, &probe) != 0)
        return -errno;
    return 0;
}

int system_watch(system_poller *poller, rondo_io *io)
{
    int operation = !io->registered ? EPOLL_CTL_ADD : io->wanted ? EPOLL_CTL_MOD : EPOLL_CTL_DEL;
    struct epoll_event event = {.events = io->wanted, .data.ptr = io};
    /* A removal fails only if the descriptor is closed already, which has removed it. */
    if (epoll_ctl(poller->fd, operation, io->fd, &event) != 0 && operation != EPOLL_CTL_DEL)
        return -errno;
    return 0;
}

int system_wait(system_poller *poller, int timeout_ms)
{
    int count = epoll_wait(poller->fd, poller->events, POLL_BATCH, timeout_ms);
    return count < 0 ? -errno : count;
}

void system_wake(system_poller *poller)
{
    /* This can fail only after 2^64 writes. */
    (void)eventfd_write(poller->wake_fd, 1);
}

int system_spare_fd(void)
{
    int fd = eventfd(0, EFD_CLOEXEC);
    return fd < 0 ? -errno : fd;
}
