#include "wording.h"

static char *wording_of_kind(const trace_item *item)
{
    if (g_str_equal(item->kind, "timer") && item->detail[0])
        return g_strconcat(item->detail, " timer", NULL);
    if (item->is_built_in)
        return g_strconcat("built-in ", item->kind, NULL);
    if (g_str_equal(item->kind, "rejections"))
        return g_strdup("the report of unhandled rejections");
    if (!g_str_equal(item->is, "microtask"))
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
    bool is_rejection = g_str_equal(trace_text(event, "origin"), "unhandledRejection");
    g_autofree char *text = g_strconcat(is_rejection ? "Unhandled rejection: " : "Uncaught ",
                                        trace_text(event, "message"), NULL);
    return with_place(text, event->at);
}

static char *wording_of_cut(const char *why, const char *detail)
{
    if (g_str_equal(why, "limit"))
        return g_strdup_printf("the trace reached its limit of %s, and the program went on",
                               detail);
    if (g_str_equal(why, "timeout"))
        return g_strdup_printf("the program was stopped at its timeout of %s", detail);
    if (g_str_equal(why, "interrupt"))
        return g_strdup_printf("the program was interrupted (%s)", detail);
    if (g_str_equal(why, "crash"))
        return g_strdup_printf("the program crashed or was killed (%s)", detail);
    if (g_str_equal(why, "truncated"))
        return g_strdup("the file is truncated, and the rest of the trace is missing");
    return g_strconcat(why, " ", detail, NULL);
}

char *wording_of_ending(const trace_event *event)
{
    const char *why = trace_text(event, "why");
    if (event->kind == TRACE_CUT)
        return wording_of_cut(why, trace_text(event, "detail"));
    return g_strdup_printf("status %" G_GUINT64_FORMAT ", as %s", trace_count(event, "status"),
                           g_str_equal(why, "empty")   ? "nothing is left to wait for"
                           : g_str_equal(why, "exit")  ? "the program called process.exit()"
                           : g_str_equal(why, "error") ? "nothing handled an error"
                                                       : why);
}
