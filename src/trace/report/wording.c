#include "wording.h"

#include "report/source_words.h"

#include <jansson.h>

static char *title_of(const trace_item *item, const char *place)
{
    return source_title((source_facts){.name = item->kind_name,
                                       .detail = item->detail,
                                       .function = item->name,
                                       .place = place,
                                       .is_built_in = item->is_built_in});
}

char *wording_of_item(const trace_item *item)
{
    return title_of(item, NULL);
}

char *wording_of_place(trace_place at)
{
    return at.file ? g_strdup_printf("%s:%" G_GUINT64_FORMAT, at.file, at.line) : g_strdup("");
}

char *wording_of_placed_item(const trace_item *item)
{
    g_autofree char *place = wording_of_place(item->at);
    return title_of(item, place);
}

char *wording_of_error(const trace_event *event)
{
    bool is_rejection = trace_term(event, "origin") == TRACE_ORIGIN_UNHANDLED_REJECTION;
    g_autofree char *place = wording_of_place(event->at);
    return g_strdup_printf(place[0] ? "%s%s (%s)" : "%s%s%s",
                           is_rejection ? "Unhandled rejection: " : "Uncaught ",
                           trace_text(event, "message"), place);
}

char *wording_of_actor(const trace_lane *actor)
{
    if (actor->number == 0)
        return g_strdup("the first process");
    return g_strdup_printf("%s %" G_GUINT64_FORMAT,
                           actor->kind == TRACE_ACTOR_WORKER ? "worker" : "process", actor->number);
}

char *wording_of_actor_end(const trace_event *event)
{
    if (json_object_get(event->fields, "status"))
        return g_strdup_printf("status %" G_GUINT64_FORMAT, trace_count(event, "status"));
    return g_strdup(event->actor->kind == TRACE_ACTOR_WORKER ? "its process has ended"
                                                             : "it crashed or was killed");
}

char *wording_of_test(const trace_event *event)
{
    trace_moment moment = trace_term(event, "moment");
    bool is_file = moment == TRACE_MOMENT_FILE_BEGINS || moment == TRACE_MOMENT_FILE_ENDS;
    bool begins = moment == TRACE_MOMENT_FILE_BEGINS || moment == TRACE_MOMENT_BEGINS;
    g_autofree char *file = g_path_get_basename(trace_text(event, "file"));
    /* A file's own outcome says nothing of its cases. */
    bool has_verdict = !is_file || trace_term(event, "outcome") == TRACE_OUTCOME_FAILED;
    const char *news = begins ? "begins" : has_verdict ? trace_text(event, "outcome") : "ends";
    return is_file ? g_strdup_printf("test file %s: %s", file, news)
                   : g_strdup_printf("test \"%s\": %s", trace_text(event, "name"), news);
}

static char *wording_of_cut(const trace_event *event)
{
    static const char *const formats[] = {
        [TRACE_CUT_LIMIT] = "the trace reached its limit of %s, and the program went on",
        [TRACE_CUT_TIMEOUT] = "the program was stopped at its timeout of %s",
        [TRACE_CUT_INTERRUPT] = "the program was interrupted (%s)",
        [TRACE_CUT_CRASH] = "the program crashed or was killed (%s)",
        [TRACE_CUT_TRUNCATED] = "the file is truncated, and the rest of the trace is missing",
    };
    size_t why = trace_term(event, "why");
    const char *detail = trace_text(event, "detail");
    if (why < G_N_ELEMENTS(formats) && formats[why])
        return g_strdup_printf(formats[why], detail);
    return g_strconcat(trace_text(event, "why"), " ", detail, NULL);
}

char *wording_of_ending(const trace_event *event)
{
    if (event->kind == TRACE_CUT)
        return wording_of_cut(event);
    trace_exit why = trace_term(event, "why");
    return g_strdup_printf("status %" G_GUINT64_FORMAT ", as %s", trace_count(event, "status"),
                           why == TRACE_EXIT_EMPTY   ? "nothing is left to wait for"
                           : why == TRACE_EXIT_EXIT  ? "the program called process.exit()"
                           : why == TRACE_EXIT_ERROR ? "nothing handled an error"
                                                     : trace_text(event, "why"));
}
