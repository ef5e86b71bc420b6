/*
 * Split reads and short writes. A read is split by taking only its first part. The rest stays with
 * the kernel, and is the stream's next event, which can be held or split in turn.
 */
#ifndef RONDO_SPLITS_H
#define RONDO_SPLITS_H

#include "loop/embedding.h"

/* For each actor. */
void splits_start(void);

/* Poll has let an event of the program's through. */
void splits_note_event(rondo_source *source);
/* How much of `limit` the read that is about to be made may take. */
size_t splits_limit_read(rondo_source *source, size_t limit);
/* A callback has ended. */
void splits_note_leave(void);

/* A rondo_write_taker. */
ssize_t splits_take_write(rondo_stream *stream, const struct iovec *parts, size_t count);

#endif
