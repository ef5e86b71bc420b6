/* Descriptors, for the handles that own one. */
#ifndef RONDO_LOOP_IO_H
#define RONDO_LOOP_IO_H

#include "source.h"

/*
 * What `on_ready` gets, beside the events of system.h: IO_PENDING alone in the pending
 * phase, and a negative errno if the kernel refused to watch, after which nothing is wanted.
 */
enum { IO_PENDING = 1 << 14 };

void io_init(rondo_io *io, rondo_source *owner, int fd, void (*on_ready)(rondo_io *io, int events));

/* Replaces the events of interest. The kernel hears of it just before the next poll. */
void io_want(rondo_io *io, int events);

/* The same, but the kernel hears now, and a refusal is returned. */
int io_want_now(rondo_io *io, int events);

/* Has `on_ready` called in the next pending pass, once however often this is called. */
void io_defer(rondo_io *io);

/* Forgets the descriptor at once, which must come before closing it. */
void io_forget(rondo_io *io);

/* Tells the kernel of all changed interest. */
void io_flush(rondo_loop *loop);

#endif
