#include "player_page.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define MARKER "<!--traces-->"
#define TRACE_TAG "<script type=\"application/x-rondo-trace\""

static const char *marker_in(const char *template)
{
    const char *marker = strstr(template, MARKER);
    g_assert(marker);
    return marker;
}

void player_page_begin(FILE *out, const char *template)
{
    (void)fwrite(template, 1, marker_in(template) - template, out);
}

/*
 * JSON has "<" only in strings, where the escape means the same and cannot end the script. It has
 * a carriage return only as a blank, which HTML would read as a line break.
 */
static void add_line(void *out, const char *json, size_t size)
{
    const char *end = json + size;
    for (const char *at = json; at < end; at++) {
        if (*at != '<' && *at != '\r')
            continue;
        (void)fwrite(json, 1, at - json, out);
        fputs(*at == '<' ? "\\u003c" : " ", out);
        json = at + 1;
    }
    (void)fwrite(json, 1, end - json, out);
    fputc('\n', out);
}

repeats *player_page_begin_trace(FILE *out, const char *label, bool is_alone)
{
    g_autofree char *valid = g_utf8_make_valid(label, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    fprintf(out, TRACE_TAG " data-label=\"%s\">", escaped);
    return repeats_new(add_line, out, is_alone);
}

void player_page_add_event(repeats *trace, const trace_event *event)
{
    if (event->json && !event->has_derived_fields) {
        repeats_add(trace, event->json, event->json_size);
        return;
    }
    char *json = json_dumps(event->fields, JSON_COMPACT);
    if (!json)
        g_error("out of memory");
    repeats_add(trace, json, strlen(json));
    free(json);
}

void player_page_end_trace(FILE *out, repeats *trace)
{
    repeats_finish(trace);
    fputs("</script>\n", out);
}

void player_page_end(FILE *out, const char *template, const char *partings)
{
    fprintf(out, "<script type=\"application/json\" id=\"partings\">%s</script>", partings);
    fputs(marker_in(template) + strlen(MARKER), out);
}
