/* Records one thread's run as the events of docs/trace-format.md. actors.h starts it on each. */
#ifndef RONDO_TRACE_RECORDER_H
#define RONDO_TRACE_RECORDER_H

#include "event.h"

/* Once the thread's events are open, and it is known whether it is a runner. */
void recorder_open(void);
void recorder_close(void);

void recorder_notice(rondo_notice notice, source_record *subject, int64_t value);
/* False if the trace is over. `kind` is "output" or "piped". */
bool recorder_note_output(const char *kind, int fd, const char *bytes, size_t size);
/* What a child that is not in the trace has written to the run's own output. */
void recorder_note_foreign_output(int fd, const char *bytes, size_t size);
/* Such a child has been given that output, and what it writes will not be seen. */
void recorder_note_unrecorded_output(int fd);
/* `origin` is "uncaughtException" or "unhandledRejection". */
void recorder_note_error(const char *origin, const char *message, place at, bool is_handled);
/* `key` is the same at both ends, and no other message has it. */
void recorder_note_send(uint64_t key);
void recorder_note_receipt(uint64_t key);
void recorder_note_test(const test_event *event);
void recorder_note_exit(int status, bool is_first_actor);

#endif
