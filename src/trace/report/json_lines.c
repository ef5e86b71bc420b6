/* A trace as the JSON Lines that it came in, with plain line breaks. */
#include "trace_writer.h"

static void visit(void *out, const trace_event *event)
{
    if (!event->json)
        return;
    (void)fwrite(event->json, 1, event->json_size, out);
    fputc('\n', out);
}

static void free_writer(trace_writer *writer)
{
    trace_reader_free(writer->reader);
    g_free(writer);
}

trace_writer *trace_writer_of_lines(FILE *out)
{
    trace_writer *writer = g_new(trace_writer, 1);
    *writer = (trace_writer){trace_reader_new(visit, out), free_writer};
    return writer;
}
