/* Any bytes are refused with a reason, or come out well formed in each form of a trace. */
#include "target.h"

#include "trace/report/player_page.h"
#include "trace/report/trace_writer.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *text;
    size_t size;
    bool is_whole;
} output;

static output convert(trace_reader *(*writer_of)(FILE *out), const void *bytes, size_t size)
{
    output made = {0};
    FILE *in = fmemopen((void *)bytes, size, "r"), *out = open_memstream(&made.text, &made.size);
    g_assert(in && out);
    trace_reader *writer = writer_of(out);
    made.is_whole = trace_reader_read(writer, in);
    g_assert(made.is_whole || trace_reader_problem(writer));
    trace_reader_free(writer);
    g_assert(fclose(in) == 0 && fclose(out) == 0);
    return made;
}

static trace_reader *plain_text(FILE *out)
{
    return trace_writer_of_text(out, false);
}

static trace_reader *coloured_text(FILE *out)
{
    return trace_writer_of_text(out, true);
}

/* Nothing but line breaks and colours may steer a terminal. */
static void check_text(output text, bool has_colour)
{
    g_assert(g_utf8_validate_len(text.text, text.size, NULL));
    for (const char *at = text.text; *at; at = g_utf8_next_char(at)) {
        bool is_colour =
            at[0] == '\033' && at[1] == '[' && at[2 + strspn(at + 2, "0123456789;:")] == 'm';
        g_assert(*at == '\n' || (has_colour && is_colour) ||
                 !g_unichar_iscntrl(g_utf8_get_char(at)));
    }
    free(text.text);
}

static void check_perfetto(output perfetto)
{
    json_t *json = json_loadb(perfetto.text, perfetto.size, JSON_DECODE_INT_AS_REAL, NULL);
    const json_t *events = json_object_get(json, "traceEvents");
    long depth = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const char *type = json_string_value(json_object_get(json_array_get(events, i), "ph"));
        depth += g_str_equal(type, "B") - g_str_equal(type, "E");
        g_assert(depth >= 0);
    }
    g_assert(!perfetto.is_whole || (events && depth == 0));
    json_decref(json);
    free(perfetto.text);
}

/* A line in the page means what it did, and cannot end its element. */
static void check_page_line(__attribute__((unused)) void *data, const trace_event *event)
{
    output element = {0};
    FILE *out = open_memstream(&element.text, &element.size);
    g_assert(out);
    repeats *trace = player_page_begin_trace(out, "", true);
    player_page_add_event(trace, event);
    player_page_end_trace(out, trace);
    g_assert(fclose(out) == 0);
    const char *line = strchr(element.text, '>') + 1;
    size_t size = strcspn(line, "<");
    g_assert(g_str_equal(line + size, "</script>\n"));
    json_t *json = json_loadb(line, size, JSON_ALLOW_NUL, NULL);
    g_assert(json_equal(json, event->fields));
    /* The page's parser would make a line break of a carriage return, and drop a NUL. */
    g_assert(strcspn(line, "\r\n") == size - 1);
    json_decref(json);
    free(element.text);
}

static void check_page(const void *bytes, size_t size)
{
    g_autoptr(trace_reader) reader = trace_reader_new(check_page_line, NULL, NULL);
    FILE *in = fmemopen((void *)bytes, size, "r");
    (void)trace_reader_read(reader, in);
    g_assert(fclose(in) == 0);
}

static void check_lines(output lines)
{
    if (lines.is_whole) {
        output again = convert(trace_writer_of_lines, lines.text, lines.size);
        g_assert(again.is_whole && g_str_equal(again.text, lines.text));
        free(again.text);
    }
    free(lines.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    bool has_colour = size % 2;
    check_text(convert(has_colour ? coloured_text : plain_text, bytes, size), has_colour);
    check_perfetto(convert(trace_writer_of_perfetto, bytes, size));
    check_lines(convert(trace_writer_of_lines, bytes, size));
    check_page(bytes, size);
    return 0;
}
