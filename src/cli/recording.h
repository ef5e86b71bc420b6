/* What trace, view and compare share: from a command line to a traced run, or to a saved trace. */
#ifndef RONDO_CLI_RECORDING_H
#define RONDO_CLI_RECORDING_H

#include "command_frame.h"
#include "trace/report/trace_reader.h"
#include "traced_run.h"

/* Rows of a command's options. */
#define NO_CALLS_OPTION                                                                            \
    COMMAND_OPTION("no-calls", 0, OPTION_SWITCH, NULL, "leave out calls and lines, which is faster")
#define RECORDING_OPTIONS                                                                          \
    COMMAND_OPTION("node-modules", 0, OPTION_SWITCH, NULL, "record calls in node_modules too"),    \
        COMMAND_OPTION("max-events", 0, OPTION_NUMBER, "N",                                        \
                       "cut the trace after N events (default 1000000; 0 for no limit)")

/* The line's program, changed so that there is something to record. It borrows from the line. */
typedef struct recording recording;

/* `loop` is a value of --loop in place of the line's, or NULL. */
recording *recording_new(const command_line *line, const char *loop);
void recording_free(recording *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(recording, recording_free)

/* With the line's settings, and no functions yet. It borrows from the recording. */
traced_run recording_run(const recording *self);

/* By its ending or its first bytes. `path` may be NULL. */
bool is_saved_trace(const char *path);
/* For saved traces: false, having complained, if the line has an option for a program's run. */
bool check_nothing_to_run(const command_line *line);
/* False, having complained, unless it was read to its end or its cut. */
bool read_saved_trace(const char *path, trace_reader *reader);

#endif
