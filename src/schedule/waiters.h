/*
 * Whose request a package sends. From a queue, it sends one with no line of the user's on the
 * stack, or during a call that asked for something else, such as a pool's release. So a call is
 * named only if its string or its Redis command is sent, or if the reply resumes a wait that it
 * began. Otherwise the request gets the line whose await or `then` its reply resumes, if there is
 * just one.
 */
#ifndef RONDO_WAITERS_H
#define RONDO_WAITERS_H

#include "record/watch.h"
#include "subject.h"

#include <sys/uio.h>

/* False if it goes on with what the same line has begun to write. `stack` may be NULL. */
bool waiters_note_write(const rondo_source *socket, const call_stack *stack,
                        const struct iovec *parts, size_t count);
/* Before the request is logged. */
void waiters_note_request(const rondo_source *socket);
/* This run may end before the held reply shows whose it is, so an earlier run's finding stands. */
void waiters_note_hold(const rondo_source *socket, exchange_line whose);
/* As any source's callback begins. */
void waiters_note_callback(const source_record *record);
void waiters_note_resumed(const call_stack *waiter, double since);

#endif
