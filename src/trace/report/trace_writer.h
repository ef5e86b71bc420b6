/* The forms that a trace is written in. Each is a reader that writes as it is fed, and leaves
 * failure to ferror. */
#ifndef RONDO_TRACE_WRITER_H
#define RONDO_TRACE_WRITER_H

#include "trace_reader.h"

/* The steps, for a person. */
trace_reader *trace_writer_of_text(FILE *out, bool has_colour);
/* The JSON that Perfetto and chrome://tracing open. */
trace_reader *trace_writer_of_perfetto(FILE *out);
/* Its own lines, once checked. */
trace_reader *trace_writer_of_lines(FILE *out);

#endif
