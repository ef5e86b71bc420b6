/* A trace as the JSON Lines that it came in, with plain line breaks. */
#include "trace_writer.h"

static void visit(void *out, const trace_event *event)
{
    if (!event->json)
        return;
    (void)fwrite(event->json, 1, event->json_size, out);
    fputc('\n', out);
}

trace_reader *trace_writer_of_lines(FILE *out)
{
    return trace_reader_new(visit, out, NULL);
}
