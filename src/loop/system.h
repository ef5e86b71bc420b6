/*
 * What the loop needs of a system. Each back end is a folder that defines these functions, and one
 * is chosen when building. An `int` result is a negative errno on failure.
 *
 * Signals need nothing here: signal.c's handler writes to a pipe, which any poller can watch.
 */
#ifndef RONDO_LOOP_SYSTEM_H
#define RONDO_LOOP_SYSTEM_H

#include <rondo/rondo.h>

enum { POLL_BATCH = 1024, NS_PER_MS = 1000000 };

/* What an event may say beside RONDO_READABLE and RONDO_WRITABLE. */
enum { IO_ERROR = 8, IO_HANG_UP = 16 };

typedef struct {
    rondo_io *io; /* NULL for a wake-up */
    int events;
} system_event;

/* It defines system_poller, system_files, system_event_at(poller, index) and SYSTEM_OPEN_FDS, a
 * folder that lists the process's descriptors. */
#ifdef RONDO_BACKEND_POSIX
#include "posix/types.h"
#else
#include "linux/types.h"
#endif

/* ---- The poller and wake-ups ---- */

/* After a failure there is nothing to close. */
int system_poller_open(system_poller *poller);
void system_poller_close(system_poller *poller);
/* -EPERM for a regular file, and -EEXIST for a descriptor that is being watched. */
int system_can_watch(system_poller *poller, int fd);
/* Changes the interest from `io->registered` to `io->wanted`. A change to none cannot fail. */
int system_watch(system_poller *poller, rondo_io *io);
/* Returns how many events there are, up to POLL_BATCH. It may fail with -EINTR. */
int system_wait(system_poller *poller, int timeout_ms);
/* Ends a wait, from any thread or a signal handler. It may change errno. */
void system_wake(system_poller *poller);
/* A descriptor that is good only for closing when there is no other left. */
int system_spare_fd(void);

/* ---- Children ---- */

/* Starts a child. With `*fd` in its `io`, that is readable once the child can be reaped. */
pid_t system_child_start(system_poller *poller, const rondo_child_options *options, int *fd);
int system_child_kill(const rondo_child *child, int signal_number);
void system_child_close(rondo_child *child);

/* ---- The calling thread ---- */

typedef struct {
    uint64_t processor_ns;
    long sleep_count;
} system_usage;

int system_thread_usage(system_usage *usage);
/* Takes on the user and group that a child is to have. Other threads keep theirs. */
int system_thread_change_user(const rondo_child_options *options);

/* ---- File watching ---- */

/* `name` is NULL for the watched file itself. A negative `id` means all. It may add and remove. */
typedef void system_change_fn(system_files *files, int id, const char *name, int events);

/* Sets `files->io.fd`. That `io` is readable while there are changes to read. */
int system_files_open(system_files *files);
void system_files_close(system_files *files);
/* Returns an id, which counts up from 1 and is the same each time that a file is added. */
int system_files_add(system_files *files, const char *path);
void system_files_remove(system_files *files, int id);
/* Reports a bounded number of changes, since a callback may make more. */
int system_files_read(system_files *files, system_change_fn *on_change);

#endif
