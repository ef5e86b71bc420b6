#include "wording.h"

static char *wording_of_kind(const trace_item *item)
{
    if (g_str_equal(item->kind, "timer") && item->detail[0])
        return g_strconcat(item->detail, " timer", NULL);
    if (item->is_built_in)
        return g_strconcat("built-in ", item->kind, NULL);
    if (g_str_equal(item->kind, "rejections"))
        return g_strdup("the report of unhandled rejections");
    if (item->is != TRACE_CLASS_MICROTASK)
        return g_strconcat(item->kind, item->detail[0] ? " " : "", item->detail, NULL);
    if (g_str_equal(item->kind, "job") || g_str_equal(item->kind, "queueMicrotask"))
        return g_strdup("microtask");
    return g_strconcat(item->kind, " microtask", NULL);
}

char *wording_of_item(const trace_item *item)
{
    g_autofree char *kind = wording_of_kind(item);
    bool has_function = item->name[0] && item->name[0] != '(' && !item->is_built_in;
    return has_function ? g_strconcat(kind, " ", item->name, "()", NULL) : g_steal_pointer(&kind);
}

char *wording_of_place(trace_place at)
{
    return at.file ? g_strdup_printf("%s:%" G_GUINT64_FORMAT, at.file, at.line) : g_strdup("");
}

static char *with_place(const char *text, trace_place at)
{
    g_autofree char *place = wording_of_place(at);
    return at.file ? g_strconcat(text, " (", place, ")", NULL) : g_strdup(text);
}

char *wording_of_placed_item(const trace_item *item)
{
    g_autofree char *text = wording_of_item(item);
    return with_place(text, item->at);
}

char *wording_of_error(const trace_event *event)
{
    bool is_rejection = trace_term(event, "origin") == TRACE_ORIGIN_UNHANDLED_REJECTION;
    g_autofree char *text = g_strconcat(is_rejection ? "Unhandled rejection: " : "Uncaught ",
                                        trace_text(event, "message"), NULL);
    return with_place(text, event->at);
}

static char *wording_of_cut(const trace_event *event)
{
    trace_cut why = trace_term(event, "why");
    const char *detail = trace_text(event, "detail");
    if (why == TRACE_CUT_LIMIT)
        return g_strdup_printf("the trace reached its limit of %s, and the program went on",
                               detail);
    if (why == TRACE_CUT_TIMEOUT)
        return g_strdup_printf("the program was stopped at its timeout of %s", detail);
    if (why == TRACE_CUT_INTERRUPT)
        return g_strdup_printf("the program was interrupted (%s)", detail);
    if (why == TRACE_CUT_CRASH)
        return g_strdup_printf("the program crashed or was killed (%s)", detail);
    if (why == TRACE_CUT_TRUNCATED)
        return g_strdup("the file is truncated, and the rest of the trace is missing");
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
