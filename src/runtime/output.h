/*
 * Standard output and error. A file or a terminal is written at once. What a pipe or a socket will
 * not take waits in a queue, which a thread empties, so it arrives even while the program spins or
 * blocks. The descriptors are shared with other processes, and their flags are never changed.
 * Any thread may call.
 */
#ifndef RONDO_OUTPUT_H
#define RONDO_OUTPUT_H

#include <rondo/rondo.h>

enum { OUTPUT_WRITTEN, OUTPUT_QUEUED };

/* Returns one of those, or a negative errno. It waits for as long as the queue is full. */
int output_write(int fd, const char *bytes, size_t size);

/* Sends `wakeup` once all that is queued now has been written or refused. One for each of 1 and 2.
 */
void output_when_written(int fd, rondo_wakeup *wakeup);
/* After that wake-up: 0, or the negative errno of the refusal. */
int output_outcome(int fd);

/* Waits until the descriptor has no queue, so that another writer does not overtake it. */
void output_flush(int fd);
/* The same, before it is closed: its number may come to mean another kind of file. */
void output_forget(int fd);
/* It runs by itself at quick_exit. Call it before any other end. */
void output_flush_all(void);

#endif
