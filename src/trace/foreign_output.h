/*
 * A child that is not rondo cannot tell the trace what it prints. So in place of the run's standard
 * output or error it gets a pipe, or a terminal for a terminal. A thread passes on what comes
 * through, and keeps a copy for the trace.
 */
#ifndef RONDO_TRACE_FOREIGN_OUTPUT_H
#define RONDO_TRACE_FOREIGN_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

/* Whether this program, as a child is given it, is some other than the one that is running. */
bool foreign_output_is_needed_by(const char *file);
/* What to give a child for `fd`, which is 1 or 2. That is `fd` itself if the system refuses. */
int foreign_output_descriptor(int fd);
/* Hands over all that has been written so far. */
void foreign_output_collect(void (*take)(int fd, const char *bytes, size_t size));
/* As the process ends. A child that outlives it can go on printing. */
void foreign_output_close(void);

#endif
