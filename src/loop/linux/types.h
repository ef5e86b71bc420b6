/* The state of the back end for Linux. Include system.h, not this. */
#ifndef RONDO_LOOP_LINUX_TYPES_H
#define RONDO_LOOP_LINUX_TYPES_H

#include <sys/epoll.h>

typedef struct {
    int fd, wake_fd;
    struct epoll_event events[POLL_BATCH];
} system_poller;

typedef struct {
    rondo_io io;
} system_files;

static inline system_event system_event_at(const system_poller *poller, int index)
{
    return (system_event){poller->events[index].data.ptr, (int)poller->events[index].events};
}

#define SYSTEM_OPEN_FDS "/proc/self/fd"

#endif
