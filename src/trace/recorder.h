/* Records the main thread's run as the events of docs/trace-format.md, all but the header. */
#ifndef RONDO_TRACE_RECORDER_H
#define RONDO_TRACE_RECORDER_H

#include "event.h"

typedef struct {
    bool has_calls;
    bool has_package_calls; /* also in node_modules */
    bool takes_output;      /* the program's output goes into the trace alone */
    uint64_t event_limit;
} trace_settings;

/* Before runtime_run. */
void recorder_start(trace_channel *channel, const trace_settings *settings);
const trace_settings *recorder_settings(void);

/* `origin` is "uncaughtException" or "unhandledRejection". */
void recorder_note_error(const char *origin, const char *message, place at, bool is_handled);

#endif
