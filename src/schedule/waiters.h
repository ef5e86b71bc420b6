/*
 * A request that a library sends from a queue of its own has no line of the user's on its stack.
 * It gets the line whose await or `then` its reply resumes, if there is just one. So does
 * one that is sent from the queue during another call of the user's, such as a pool's release: what
 * its reply resumes was waiting before that call.
 */
#ifndef RONDO_WAITERS_H
#define RONDO_WAITERS_H

#include "record/watch.h"

/* Before the request is logged. */
void waiters_note_request(const rondo_source *socket);
/* As any source's callback begins. */
void waiters_note_callback(const source_record *record);
void waiters_note_resumed(const call_stack *waiter, double since);

#endif
