#include "verdict.h"

#include "report/terminal.h"

#include <jansson.h>
#include <string.h>

enum { SHOWN_LINES = 24, SHOWN_COLUMNS = 200, SHOWN_OUTCOMES = 20 };

typedef struct {
    GString *text;
    bool has_colour;
} page;

#define SAY(out, style, ...)                                                                       \
    (terminal_paint((out)->text, (out)->has_colour, style, __VA_ARGS__),                           \
     g_string_append_c((out)->text, '\n'))

static void skip_line(page *out)
{
    g_string_append_c(out->text, '\n');
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static char *text_of(GBytes *bytes)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_utf8_make_valid(size ? data : "", (gssize)size);
}

/* The end of what a run wrote, which is where test runners and crashes say what went wrong. */
static void quote(page *out, GBytes *bytes)
{
    g_autofree char *text = text_of(bytes);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    guint count = g_strv_length(lines), first = count > SHOWN_LINES ? count - SHOWN_LINES : 0;
    if (first > 0)
        SAY(out, STYLE_DIM, "  │ (%u more line%s)", first, plural(first));
    for (guint i = first; i < count; i++) {
        g_autofree char *line = terminal_safe(lines[i]);
        const char *end = terminal_fit(line, SHOWN_COLUMNS);
        terminal_paint(out->text, out->has_colour, STYLE_DIM, "  │ ");
        SAY(out, STYLE_PLAIN, "%.*s%s", (int)(end - line), line, *end ? "…" : "");
    }
}

static void tell_ending(page *out, const char *subject, const run_result *result, double timeout_s)
{
    if (result->hang == HANG_TIMED_OUT)
        SAY(out, STYLE_PLAIN, "%s had not ended after %g s (--timeout).", subject, timeout_s);
    else if (result->hang == HANG_STUCK)
        SAY(out, STYLE_PLAIN, "%s waits for ever: nothing that it began is left to wake it.",
            subject);
    else if (result->hang)
        SAY(out, STYLE_PLAIN, "%s was still busy after over ten times the usual processor time.",
            subject);
    else if (result->signal)
        SAY(out, STYLE_PLAIN, "%s is killed by signal %d (%s).", subject, result->signal,
            g_strsignal(result->signal));
    else
        SAY(out, STYLE_PLAIN, "%s exits with status %d.", subject, result->status);
    quote(out, result->output);
    quote(out, result->errors);
}

static const char *verb_of(const search *done)
{
    if (done->finding->hang)
        return "hangs";
    if (done->finding->status == done->baseline->status)
        return "prints something else";
    return done->finding->status ? "fails" : "passes";
}

/* Users paste it into a shell. */
static char *as_word(const char *path)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./_-+";
    g_autofree char *safe = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
    return safe[strspn(safe, plain)] ? g_shell_quote(safe) : g_steal_pointer(&safe);
}

static void tell_finding(page *out, const search *done, const char *program,
                         const char *schedule_path)
{
    SAY(out, STYLE_RED, "Found a race in %zu run%s.", done->run_count, plural(done->run_count));
    skip_line(out);
    if (!done->reasons[0])
        SAY(out, STYLE_BOLD, "%s %s by when its children, workers or peers answer.", program,
            verb_of(done));
    for (char **reason = done->reasons; *reason; reason++)
        if (reason == done->reasons)
            SAY(out, STYLE_BOLD, "%s %s when %s%s", program, verb_of(done), *reason,
                reason[1] ? "," : ".");
        else
            SAY(out, STYLE_BOLD, "  and %s%s", *reason, reason[1] ? "," : ".");
    skip_line(out);
    tell_ending(out, "It then", done->finding, done->runs->timeout_s);
    if (!schedule_path)
        return;
    g_autofree char *word = as_word(schedule_path);
    const char *timeout = done->finding->hang ? "--timeout=2 " : "";
    skip_line(out);
    SAY(out, STYLE_PLAIN, "To run that order again, and to see it beside the usual one:");
    SAY(out, STYLE_CYAN, "  rondo replay %s%s", timeout, word);
    SAY(out, STYLE_CYAN, "  rondo view %s--with-baseline --schedule=%s", timeout, word);
}

static void tell_outcomes(page *out, const search *done)
{
    SAY(out, STYLE_BOLD, "%u outcome%s:", done->outcomes->len, plural(done->outcomes->len));
    for (guint i = 0; i < MIN(done->outcomes->len, SHOWN_OUTCOMES); i++) {
        const outcome *next = &g_array_index(done->outcomes, outcome, i);
        g_autofree char *ending =
            next->has_hung ? g_strdup("a hang") : g_strdup_printf("status %d", next->status);
        SAY(out, STYLE_PLAIN, "%u. %zu run%s, %s%s", i + 1, next->count, plural(next->count),
            ending, i == 0 ? " (the default order)" : "");
        quote(out, next->output);
    }
    if (done->outcomes->len > SHOWN_OUTCOMES)
        SAY(out, STYLE_DIM, "--json lists the rest.");
    skip_line(out);
}

static void tell_coverage(page *out, const search *done)
{
    if (done->is_exhausted) {
        SAY(out, STYLE_PLAIN,
            "The search is exhausted: every schedule %swith delays of up to %u ms was tried.",
            done->share.count > 1 ? "of this shard " : "", done->max_delay_ms);
        return;
    }
    SAY(out, STYLE_YELLOW,
        "Not every schedule was tried, so a race may remain; --runs raises the budget.");
    if (done->covered_level > 0)
        SAY(out, STYLE_PLAIN, "All with up to %zu departure%s were.", done->covered_level,
            plural(done->covered_level));
    if (done->random_count > 0)
        SAY(out, STYLE_PLAIN, "%zu of the runs were random, by --seed=%u.", done->random_count,
            done->seed);
}

char *verdict_to_text(const search *done, const char *program, const char *schedule_path,
                      bool has_colour)
{
    page out = {g_string_new(NULL), has_colour};
    if (done->verdict == VERDICT_FAILS_BY_DEFAULT) {
        SAY(&out, STYLE_RED, "%s fails in the default order, which is no race. Mend that first.",
            program);
        tell_ending(&out, "It", done->baseline, done->runs->timeout_s);
    } else if (done->verdict == VERDICT_DOES_NOT_REPEAT) {
        SAY(&out, STYLE_RED,
            "%s does not repeat itself in the default order, so its runs cannot be compared.",
            program);
        SAY(&out, STYLE_PLAIN,
            "It may leave files behind, or print what differs in each run, such as a port or a "
            "process id.");
        tell_ending(&out, "Run again, it", done->finding, done->runs->timeout_s);
    } else {
        if (done->compares_outputs)
            tell_outcomes(&out, done);
        if (done->verdict == VERDICT_FOUND)
            tell_finding(&out, done, program, schedule_path);
        else
            SAY(&out, STYLE_BOLD, "No race found in %zu run%s.", done->run_count,
                plural(done->run_count));
        if (done->verdict != VERDICT_FOUND || done->compares_outputs)
            tell_coverage(&out, done);
        if (done->unconfirmed_count > 0)
            SAY(&out, STYLE_YELLOW,
                "%zu run%s stood out, but not when repeated alone. If runs share files or ports, "
                "use --jobs=1.",
                done->unconfirmed_count, plural(done->unconfirmed_count));
    }
    return g_string_free(out.text, FALSE);
}

static json_t *outcomes_to_json(const search *done)
{
    json_t *list = json_array();
    for (guint i = 0; i < done->outcomes->len; i++) {
        const outcome *next = &g_array_index(done->outcomes, outcome, i);
        g_autofree char *output = text_of(next->output);
        if (json_array_append_new(list, json_pack("{s:s,s:i,s:I,s:b}", "stdout", output, "status",
                                                  next->status, "count", (json_int_t)next->count,
                                                  "hung", next->has_hung)) != 0)
            g_error("out of memory");
    }
    return list;
}

char *verdict_to_json(const search *done, const char *schedule_path)
{
    static const char *const verdicts[] = {
        [VERDICT_NONE_FOUND] = "none-found",
        [VERDICT_FOUND] = "race",
        [VERDICT_FAILS_BY_DEFAULT] = "fails-by-default",
        [VERDICT_DOES_NOT_REPEAT] = "does-not-repeat",
    };
    bool is_found = done->verdict == VERDICT_FOUND;
    g_autofree char *reasons = is_found ? g_strjoinv(", and ", done->reasons) : NULL;
    g_autofree char *explanation =
        is_found ? g_strdup_printf("%s when %s", verb_of(done),
                                   *reasons ? reasons : "something outside answers at another time")
                 : NULL;
    g_autofree char *path = schedule_path ? g_utf8_make_valid(schedule_path, -1) : NULL;
    json_t *json =
        json_pack("{s:s,s:I,s:b,s:s?,s:I,s:s?,s:o}", "verdict", verdicts[done->verdict], "runs",
                  (json_int_t)done->run_count, "exhausted", done->is_exhausted, "schedule", path,
                  "departures", (json_int_t)(is_found ? done->finding->plan.departure_count : 0),
                  "explanation", explanation, "outcomes", outcomes_to_json(done));
    char *text = json ? json_dumps(json, JSON_INDENT(2)) : NULL;
    if (!text)
        g_error("out of memory");
    char *line = g_strconcat(text, "\n", NULL);
    free(text);
    json_decref(json);
    return line;
}
