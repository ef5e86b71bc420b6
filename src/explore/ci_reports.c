#include "ci_reports.h"

#include "failure_words.h"
#include "places.h"
#include "report/paths.h"
#include "verdict.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const logged_test *test; /* NULL for the run as a whole */
    const finding *found;    /* NULL unless it is a race */
    const char *type;
    char *summary, *text;
} problem;

static void clear_problem(gpointer data)
{
    g_free(((problem *)data)->summary);
    g_free(((problem *)data)->text);
}

static void add_race(GArray *problems, const search *done, const finding *found,
                     const logged_test *test, const char *program)
{
    g_autofree char *cause = finding_explanation(done, found);
    problem next = {test, found, "race", g_strconcat("It ", cause, NULL),
                    finding_to_text(done, found, program)};
    g_array_append_val(problems, next);
}

static void add_tests(GArray *problems, const GArray *tests, const char *type, const char *summary)
{
    for (guint i = 0; i < tests->len; i++) {
        const logged_test *test = &g_array_index(tests, logged_test, i);
        problem next = {test, NULL, type, g_strdup(summary), test_message(test, NULL)};
        g_array_append_val(problems, next);
    }
}

static GArray *problems_of(const search *done, const char *program)
{
    GArray *problems = g_array_new(FALSE, FALSE, sizeof(problem));
    g_array_set_clear_func(problems, clear_problem);
    for (guint i = 0; i < done->findings->len; i++) {
        const finding *found = done->findings->pdata[i];
        add_race(problems, done, found, finding_test(found), program);
        for (guint j = 0; j < found->also_failed->len; j++)
            add_race(problems, done, found, found->also_failed->pdata[j], program);
    }
    add_tests(problems, done->failing_tests, "fails-by-default",
              "It fails in the default order, which is no race");
    add_tests(problems, done->unsteady_tests, "does-not-repeat",
              "It passed and then failed in the default order");
    /* A search that came to no answer must not look like one that passed. */
    if ((problems->len == 0 && done->verdict != VERDICT_NONE_FOUND) || done->repeat) {
        char *text = verdict_to_text(done, program, false);
        problem next = {NULL, NULL, verdict_name(done), g_strndup(text, strcspn(text, "\n")), text};
        g_array_append_val(problems, next);
    }
    return problems;
}

/* ---- JUnit ---- */

/* XML has no way to write most control characters, not even by their numbers. */
static void append_xml(GString *out, const char *before, const char *text, const char *after)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar next = g_utf8_get_char(at);
        bool is_banned =
            (next < ' ' && !strchr("\t\n\r", (int)next)) || next == 0xfffe || next == 0xffff;
        g_string_append_unichar(allowed, is_banned ? 0xfffd : next);
    }
    g_autofree char *escaped = g_markup_escape_text(allowed->str, -1);
    g_string_append_printf(out, "%s%s%s", before, escaped, after);
}

typedef struct {
    GString *cases;
    GArray *problems;
    GHashTable *listed;
    const char *program;
    unsigned count, failures, skipped;
} junit_suite;

static void add_case(junit_suite *suite, const logged_test *test, bool is_wanted)
{
    if (!g_hash_table_add(suite->listed, GSIZE_TO_POINTER(test ? test->key : 0)))
        return;
    g_autoptr(GString) body = g_string_new(NULL);
    for (guint i = 0; i < suite->problems->len; i++) {
        const problem *next = &g_array_index(suite->problems, problem, i);
        if (test ? !next->test || next->test->key != test->key : next->test != NULL)
            continue;
        append_xml(body, "      <failure type=\"", next->type, "\"");
        append_xml(body, " message=\"", next->summary, "\">");
        append_xml(body, "", next->text, "</failure>\n");
    }
    if (!body->len && !is_wanted)
        return;
    suite->count++;
    suite->failures += body->len > 0;
    if (!body->len && test && (test->outcome == TEST_SKIPPED || test->outcome == TEST_UNFINISHED)) {
        suite->skipped++;
        g_string_append(body, "      <skipped/>\n");
    }
    const char *file = test ? test->file : suite->program;
    append_xml(suite->cases, "    <testcase name=\"", test && *test->name ? test->name : file,
               "\"");
    append_xml(suite->cases, " classname=\"", file, "\"");
    g_string_append_printf(suite->cases, body->len ? ">\n%s    </testcase>\n" : "%s/>\n",
                           body->str);
}

char *verdict_to_junit(const search *done, const char *program)
{
    g_autoptr(GArray) problems = problems_of(done, program);
    g_autoptr(GString) cases = g_string_new(NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    junit_suite suite = {
        .cases = cases, .problems = problems, .listed = listed, .program = program};
    for (size_t i = 0; done->baseline && i < done->baseline->test_count; i++)
        add_case(&suite, &done->baseline->tests[i], *done->baseline->tests[i].name);
    for (guint i = 0; i < problems->len; i++)
        add_case(&suite, g_array_index(problems, problem, i).test, true);
    add_case(&suite, NULL, suite.count == 0);

    GString *out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    append_xml(out, "  <testsuite name=\"rondo explore ", program, "\"");
    g_string_append_printf(out, " tests=\"%u\" failures=\"%u\" errors=\"0\" skipped=\"%u\">\n%s",
                           suite.count, suite.failures, suite.skipped, cases->str);
    g_autofree char *report = verdict_to_text(done, program, false);
    append_xml(out, "    <system-out>", report, "</system-out>\n  </testsuite>\n</testsuites>\n");
    return g_string_free(out, FALSE);
}

/* ---- GitHub ---- */

static void append_escaped(GString *out, const char *text, const char *special)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = g_strchomp(valid); *at; at++)
        if (strchr(special, *at))
            g_string_append_printf(out, "%%%02X", *at);
        else
            g_string_append_c(out, (unsigned char)*at < ' ' ? ' ' : *at);
}

#define IN_MESSAGE "%\r\n"
#define IN_PROPERTY IN_MESSAGE ":,"

/* GitHub wants the path from the checkout, and the project may lie deeper. */
static void append_file(GString *out, const char *path)
{
    const char *workspace = g_getenv("GITHUB_WORKSPACE");
    g_autofree char *root = realpath(workspace ? workspace : ".", NULL),
                    *whole = realpath(path, NULL);
    g_autofree char *relative = root && whole ? path_from(root, whole) : NULL;
    g_string_append(out, "file=");
    append_escaped(out, relative ? relative : path, IN_PROPERTY);
    g_string_append_c(out, ',');
}

static const story_frame *users_line_of(const finding *found)
{
    const account *told = found ? found->account : NULL;
    for (size_t i = 0; told && i < told->race_count * 2; i++) {
        const operation *side = i % 2 ? told->races[i / 2].early : told->races[i / 2].late;
        if (side && side->told->frame_count)
            return side->told->frames;
    }
    return NULL;
}

char *verdict_to_annotations(const search *done, const char *program)
{
    g_autoptr(GArray) problems = problems_of(done, program);
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < problems->len; i++) {
        const problem *next = &g_array_index(problems, problem, i);
        const story_frame *frame = users_line_of(next->found);
        g_string_append(out, "::error ");
        if (frame || next->test)
            append_file(out,
                        frame ? account_text(next->found->account, frame->file) : next->test->file);
        if (frame)
            g_string_append_printf(out, "line=%d,", frame->line);
        g_autofree char *name = next->test ? test_title(next->test) : g_strdup(program);
        g_autofree char *title = g_strconcat(next->found ? "Race in " : "", name, NULL);
        g_autofree char *text = next->test && !next->found
                                    ? g_strconcat(next->summary, ".\n", next->text, NULL)
                                    : g_strdup(next->text);
        g_string_append(out, "title=");
        append_escaped(out, title, IN_PROPERTY);
        g_string_append(out, "::");
        append_escaped(out, text, IN_MESSAGE);
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}
