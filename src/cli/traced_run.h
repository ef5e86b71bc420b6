/* Runs a program in a child process, and hands over its trace line by line as it comes. */
#ifndef RONDO_CLI_TRACED_RUN_H
#define RONDO_CLI_TRACED_RUN_H

#include "runtime/runtime.h"
#include "trace/channel.h"

enum { DEFAULT_EVENT_LIMIT = 1000000, STATUS_TIMED_OUT = 124 };

typedef struct {
    const runtime_options *program;
    trace_settings settings;
    double timeout_s;  /* 0 for none */
    bool tells_of_cut; /* on standard error, if the limit or the timeout cuts the trace */
    void *data;
    /* May be NULL. Called in the child before the program starts, to move descriptors or add seams.
     */
    void (*prepare_child)(void *data);
    /* Gets the header and then each event, as JSON with no line break. False stops the program. */
    bool (*on_line)(void *data, const char *line, size_t size);
    /* May be NULL. If not, it may get many events at once in place of that, with their line breaks.
     */
    bool (*on_lines)(void *data, const char *lines, size_t size);
    /* May be NULL. Called whenever all that has come has been handed over. */
    void (*on_pause)(void *data);
    /* May be NULL. Gets the `cut` of a run that is stopped or dies after its trace's limit. */
    void (*on_late_cut)(void *data, const char *line, size_t size);
} traced_run;

/*
 * The trace ends with `exit` or `cut`, whatever happens to the child; Ctrl-C goes to the child
 * alone. Returns the program's status (128 and a signal's number if that killed it), or, having
 * complained, a negative errno.
 */
int traced_run_wait(const traced_run *run);
/* Whether the last run had a Ctrl-C or a SIGTERM, after which no other should start. */
bool traced_run_was_interrupted(void);

#endif
