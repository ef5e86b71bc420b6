/* The forms that a trace is written in. Each writes as it is fed, and leaves failure to ferror. */
#ifndef RONDO_REPORT_TRACE_WRITER_H
#define RONDO_REPORT_TRACE_WRITER_H

#include "trace_reader.h"

/* The first member of each form's own struct. */
typedef struct trace_writer trace_writer;
struct trace_writer {
    trace_reader *reader; /* feed the trace to this */
    void (*free)(trace_writer *writer);
};

/* The steps, for a person. */
trace_writer *trace_writer_of_text(FILE *out, bool has_colour);
/* The JSON that Perfetto and chrome://tracing open. */
trace_writer *trace_writer_of_perfetto(FILE *out);
/* Its own lines, once checked. */
trace_writer *trace_writer_of_lines(FILE *out);

#endif
