#include "verdict.h"

#include "account_report.h"
#include "choices.h"
#include "failure_words.h"
#include "long_delays.h"
#include "missing_apis.h"
#include "places.h"
#include "report/terminal.h"
#include "uncovered.h"

#include <string.h>

enum { SHOWN_ERROR_LINES = 1000, SHOWN_ERROR_COLUMNS = 10000 };
enum { SHOWN_LINES = 24, SHOWN_COLUMNS = 200, SHOWN_OUTCOMES = 20, SHOWN_GAPS_OF_A_KIND = 5 };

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

/* Its last lines. */
static void quote_text(page *out, const char *text, guint most, int columns)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint count = g_strv_length(lines), first = count > most ? count - most : 0;
    if (first > 0)
        SAY(out, STYLE_DIM, "  │ (%u more line%s)", first, plural(first));
    for (guint i = first; i < count; i++) {
        g_autoptr(GString) line = g_string_new(NULL);
        terminal_append_output(line, false, lines[i], strlen(lines[i]));
        const char *end = terminal_fit(line->str, columns);
        terminal_paint(out->text, out->has_colour, STYLE_DIM, "  │ ");
        SAY(out, STYLE_PLAIN, "%.*s%s", (int)(end - line->str), line->str, *end ? "…" : "");
    }
}

/* The end of what a run wrote, which is where test runners and crashes say what went wrong. */
static void quote(page *out, GBytes *bytes)
{
    g_autofree char *plain = plain_text_of(bytes);
    quote_text(out, plain, SHOWN_LINES, SHOWN_COLUMNS);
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
    g_autofree char *errors = errors_of(result);
    quote_text(out, errors, SHOWN_ERROR_LINES, SHOWN_ERROR_COLUMNS);
}

static void quote_message(page *out, const logged_test *test, const finding *found)
{
    g_autofree char *message = test_message(test, found);
    quote_text(out, message, G_MAXUINT, G_MAXINT);
}

/* Users paste it into a shell. */
static char *as_word(const char *path)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./_-+";
    g_autofree char *safe = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
    return safe[strspn(safe, plain)] ? g_shell_quote(safe) : g_steal_pointer(&safe);
}

static void tell_cause(page *out, const search *done, const finding *found, const char *program)
{
    const logged_test *test = finding_test(found),
                      *delayed = test_with_key(found->run, found->delayed_test);
    g_autofree char *title = test ? test_title(test) : NULL;
    const char *subject = found->failed_test ? "It" : program, *verb = verb_of(done, found);
    if (title)
        SAY(out, STYLE_RED, "%s", title);
    if (!found->reasons[0])
        SAY(out, STYLE_BOLD, "%s %s by when its children, workers or peers answer.", subject, verb);
    for (char **reason = found->reasons; *reason; reason++)
        if (reason == found->reasons)
            SAY(out, STYLE_BOLD, "%s %s when %s%s", subject, verb, *reason, reason[1] ? "," : ".");
        else
            SAY(out, STYLE_BOLD, "  and %s%s", *reason, reason[1] ? "," : ".");
    if (delayed && delayed != test && *delayed->name) {
        g_autofree char *other = test_title(delayed);
        SAY(out, STYLE_PLAIN, "What is delayed belongs to another test: %s", other);
    }
}

static void tell_finding(page *out, const search *done, const finding *found, const char *program)
{
    tell_cause(out, done, found, program);
    account_append_text(out->text, out->has_colour, found->account);
    skip_line(out);
    if (found->failed_test && *finding_test(found)->message)
        quote_message(out, finding_test(found), found);
    else
        tell_ending(out, found->failed_test ? "The run then" : "It then", found->run,
                    done->runs->timeout_s);
    for (guint i = 0; i < found->also_failed->len; i++) {
        g_autofree char *title = test_title(found->also_failed->pdata[i]);
        SAY(out, STYLE_PLAIN, "This fails with it: %s", title);
    }
    if (!found->schedule_path)
        return;
    g_autofree char *word = as_word(found->schedule_path);
    g_autofree char *timeout =
        found->run->hang ? g_strdup_printf("--timeout=%d ",
                                           2 + (int)(2 * done->baseline->wall_us / G_USEC_PER_SEC))
                         : g_strdup("");
    skip_line(out);
    SAY(out, STYLE_PLAIN, "To run that order again, and to see it beside the usual one:");
    SAY(out, STYLE_CYAN, "  rondo replay %s%s", timeout, word);
    SAY(out, STYLE_CYAN, "  rondo view %s--with-baseline --schedule=%s", timeout, word);
}

char *finding_to_text(const search *done, const finding *found, const char *program)
{
    page out = {g_string_new(NULL), false};
    tell_finding(&out, done, found, program);
    return g_string_free(out.text, FALSE);
}

static void tell_findings(page *out, const search *done, const char *program)
{
    guint count = done->findings->len;
    g_autofree char *races = count == 1 ? g_strdup("a race") : g_strdup_printf("%u races", count);
    SAY(out, STYLE_RED, "Found %s in %zu run%s.", races, done->runs_to_find,
        plural(done->runs_to_find));
    for (guint i = 0; i < count; i++) {
        skip_line(out);
        tell_finding(out, done, done->findings->pdata[i], program);
    }
}

static void tell_long_delays(page *out, const search *done, const char *program)
{
    for (guint i = 0; i < done->long_delays->len; i++) {
        const long_delay *next = &g_array_index(done->long_delays, long_delay, i);
        const logged_test *test = finding_test(next->found);
        g_autofree char *title = test ? test_title(test) : NULL;
        skip_line(out);
        SAY(out, STYLE_YELLOW, "%s %s only if this takes over %u ms; `--max-delay=%u` shows it:",
            title ? title : program, verb_of(done, next->found), next->over_ms, next->max_delay_ms);
        for (char **reason = next->found->reasons; *reason; reason++)
            SAY(out, STYLE_PLAIN, "  - %s", *reason);
    }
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

/* "src/app.js:3", or NULL. */
static char *place_of(const run_note *note)
{
    if (!*note->file)
        return NULL;
    g_autofree char *file = shown_path(note->file);
    return g_strdup_printf("%s:%d", file, note->line);
}

static void tell_item(page *out, const run_note *note, const char *sentence)
{
    g_autofree char *place = place_of(note);
    SAY(out, STYLE_PLAIN, "  - %s%s%s", place ? place : "", place ? ": " : "", sentence);
}

static void tell_gaps(page *out, const search *done, note_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < done->uncovered->count; i++) {
        const run_note *gap = &done->uncovered->notes[i];
        if (gap->kind != kind || ++count > SHOWN_GAPS_OF_A_KIND)
            continue;
        g_autofree char *message = uncovered_message(done, gap);
        tell_item(out, gap, message);
    }
    if (count > SHOWN_GAPS_OF_A_KIND)
        SAY(out, STYLE_DIM, "    --json lists %zu more like that.", count - SHOWN_GAPS_OF_A_KIND);
}

static void tell_coverage(page *out, const search *done)
{
    const char *scope = search_is_of_suite(done) ? " in one test" : "";
    if (done->is_exhausted) {
        SAY(out, STYLE_PLAIN,
            "The search is exhausted: every schedule %swith delays of up to %u ms%s was tried.",
            done->share.count > 1 ? "of this shard " : "", done->max_delay_ms, scope);
        return;
    }
    SAY(out, STYLE_YELLOW, "A race may remain. This was not covered:");
    for (note_kind kind = 0; is_gap(kind); kind++)
        tell_gaps(out, done, kind);
    if (run_notes_find(done->uncovered, NOTE_TESTS_ELSEWHERE))
        return;
    if (done->covered_level > 0)
        SAY(out, STYLE_PLAIN, "Every schedule with up to %zu departure%s%s was tried.",
            done->covered_level, plural(done->covered_level), scope);
    if (done->random_count > 0)
        SAY(out, STYLE_PLAIN, "%zu of the runs were random, by --seed=%u.", done->random_count,
            done->seed);
}

static void tell_missing_apis(page *out, const run_result *failed, bool are_causes)
{
    g_autoptr(GArray) apis = missing_apis_of(failed);
    bool is_first = true;
    for (guint i = 0; i < apis->len; i++) {
        const missing_api *next = &g_array_index(apis, missing_api, i);
        if (next->is_cause != are_causes)
            continue;
        if (is_first && !are_causes)
            SAY(out, STYLE_YELLOW,
                "On the way it asked for what rondo lacks, and caught the error. That may be "
                "harmless; but if it passes under Node, the gap is rondo's:");
        is_first = false;
        const run_note *asked = &next->asked;
        g_autofree char *sentence =
            g_strconcat(asked->detail, *asked->package ? ", for " : "", asked->package, NULL);
        g_autofree char *valid = g_utf8_make_valid(sentence, -1);
        tell_item(out, asked, valid);
    }
}

static void tell_default_failure(page *out, const search *done, const char *program)
{
    if (fails_for_missing_api(done->baseline)) {
        SAY(out, STYLE_RED,
            "%s fails in the default order, on what rondo does not implement:", program);
        tell_missing_apis(out, done->baseline, true);
        SAY(out, STYLE_PLAIN,
            "The gap is rondo's: there is nothing to mend, unless it fails under Node too.");
        tell_ending(out, "It", done->baseline, done->runs->timeout_s);
        return;
    }
    SAY(out, STYLE_RED, "%s fails in the default order, which is no race.%s", program,
        run_result_has_note(done->baseline, NOTE_MISSING_API) ? "" : " Mend that first.");
    tell_missing_apis(out, done->baseline, false);
    tell_ending(out, "It", done->baseline, done->runs->timeout_s);
}

static void tell_no_tests(page *out, const search *done)
{
    SAY(out, STYLE_RED, "No test ran, so there was nothing to explore.");
    SAY(out, STYLE_PLAIN,
        "Either the runner found no test, or all were skipped. Explore a file that declares no "
        "tests by itself, with no runner and no --test.");
    quote(out, done->baseline->output);
    quote(out, done->baseline->errors);
}

static void tell_tests(page *out, const GArray *tests, const char *what_they_do)
{
    for (guint i = 0; i < tests->len; i++) {
        g_autofree char *title = test_title(&g_array_index(tests, logged_test, i));
        if (out->text->len > 0)
            skip_line(out);
        SAY(out, STYLE_RED, "%s %s", title, what_they_do);
        quote_message(out, &g_array_index(tests, logged_test, i), NULL);
    }
}

static void tell_suite(page *out, const search *done, const char *program)
{
    if (done->findings->len > 0)
        tell_findings(out, done, program);
    tell_tests(out, done->failing_tests, "fails in the default order, which is no race.");
    if (done->failing_tests->len > 0 && fails_for_missing_api(done->baseline)) {
        SAY(out, STYLE_PLAIN, "The run failed on what rondo does not implement:");
        tell_missing_apis(out, done->baseline, true);
    } else if (done->failing_tests->len > 0) {
        tell_missing_apis(out, done->baseline, false);
    }
    tell_tests(out, done->unsteady_tests,
               "does not repeat itself: it passed and then failed in the default order.");
    if (!done->has_tests_left) {
        tell_gaps(out, done, NOTE_UNREPEATED);
        return;
    }
    skip_line(out);
    SAY(out, STYLE_BOLD, "%sNo race found in the other tests in %zu run%s.",
        done->runs->interrupted_by ? "Interrupted. " : "", done->run_count,
        plural(done->run_count));
    tell_coverage(out, done);
}

/* Whoever has side effects to count needs the runs that tried no new schedule too. */
static void tell_starts(page *out, const search *done)
{
    size_t count = done->runs->start_count;
    if (count == done->run_count)
        return;
    skip_line(out);
    SAY(out, STYLE_DIM, "With explore's own checks, the program was started %zu time%s in all.",
        count, plural(count));
}

char *verdict_to_text(const search *done, const char *program, bool has_colour)
{
    page out = {g_string_new(NULL), has_colour};
    if (done->repeat) {
        SAY(&out, STYLE_RED,
            "%s does not repeat itself in the default order, so its runs cannot be compared.",
            program);
        SAY(&out, STYLE_PLAIN,
            "It may leave files behind, or print what differs in each run, such as a port or a "
            "process id.");
        tell_ending(&out, "Run again, it", done->repeat, done->runs->timeout_s);
    } else if (search_is_of_suite(done) &&
               done->findings->len + done->failing_tests->len + done->unsteady_tests->len > 0) {
        tell_suite(&out, done, program);
    } else if (done->verdict == VERDICT_FAILS_BY_DEFAULT) {
        tell_default_failure(&out, done, program);
    } else if (done->verdict == VERDICT_NO_TESTS) {
        tell_no_tests(&out, done);
    } else {
        if (done->compares_outputs)
            tell_outcomes(&out, done);
        if (done->verdict == VERDICT_FOUND)
            tell_findings(&out, done, program);
        else
            SAY(&out, STYLE_BOLD, "%sNo race found in %zu run%s.",
                done->verdict == VERDICT_INTERRUPTED ? "Interrupted. " : "", done->run_count,
                plural(done->run_count));
        if (done->verdict != VERDICT_FOUND || done->compares_outputs)
            tell_coverage(&out, done);
        else
            tell_gaps(&out, done, NOTE_UNREPEATED);
    }
    tell_long_delays(&out, done, program);
    tell_starts(&out, done);
    return g_string_free(out.text, FALSE);
}
