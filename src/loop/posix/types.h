/* The state of the back end for plain POSIX. Include system.h, not this. */
#ifndef RONDO_LOOP_POSIX_TYPES_H
#define RONDO_LOOP_POSIX_TYPES_H

#include <poll.h>

typedef struct {
    int wake_fds[2];
    /* Side by side. The first is the wake-up pipe, which has no `io`. */
    struct pollfd *fds;
    rondo_io **ios;
    size_t count, capacity;
    system_event events[POLL_BATCH];
} system_poller;

typedef struct {
    rondo_io io;
    rondo_link watches, changes;
    int last_id, error;
    uint64_t next_scan_ns;
} system_files;

static inline system_event system_event_at(const system_poller *poller, int index)
{
    return poller->events[index];
}

#define SYSTEM_OPEN_FDS "/dev/fd"

#endif
