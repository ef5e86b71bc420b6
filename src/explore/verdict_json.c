#include "verdict.h"

#include "account_report.h"
#include "choices.h"
#include "failure_words.h"
#include "long_delays.h"
#include "missing_apis.h"
#include "uncovered.h"

#include <jansson.h>

/* Takes `item`. */
static void append(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) != 0)
        g_error("out of memory");
}

static json_t *outcomes_to_json(const search *done)
{
    json_t *list = json_array();
    for (guint i = 0; i < done->outcomes->len; i++) {
        const outcome *next = &g_array_index(done->outcomes, outcome, i);
        g_autofree char *output = text_of(next->output);
        append(list, json_pack("{s:s,s:i,s:I,s:b}", "stdout", output, "status", next->status,
                               "count", (json_int_t)next->count, "hung", next->has_hung));
    }
    return list;
}

/* Takes `item`. */
static void append_with_place(json_t *list, json_t *item, const run_note *note)
{
    g_autofree char *file = g_utf8_make_valid(note->file, -1);
    if (json_object_set_new(item, "file", *file ? json_string(file) : json_null()) != 0 ||
        json_object_set_new(item, "line", *file ? json_integer(note->line) : json_null()) != 0 ||
        json_array_append_new(list, item) != 0)
        g_error("out of memory");
}

static json_t *uncovered_to_json(const search *done)
{
    json_t *list = json_array();
    for (note_kind kind = 0; is_gap(kind); kind++)
        for (size_t i = 0; i < done->uncovered->count; i++) {
            const run_note *gap = &done->uncovered->notes[i];
            if (gap->kind != kind)
                continue;
            g_autofree char *message = uncovered_message(done, gap);
            append_with_place(
                list, json_pack("{s:s,s:s}", "kind", uncovered_kind(gap), "message", message), gap);
        }
    return list;
}

static json_t *missing_to_json(const search *done)
{
    json_t *list = json_array();
    if (done->verdict != VERDICT_FAILS_BY_DEFAULT && done->failing_tests->len == 0)
        return list;
    g_autoptr(GArray) apis = missing_apis_of(done->baseline);
    for (guint i = 0; i < apis->len; i++) {
        const missing_api *next = &g_array_index(apis, missing_api, i);
        g_autofree char *api = g_utf8_make_valid(next->asked.detail, -1);
        append_with_place(list, json_pack("{s:s,s:b}", "api", api, "cause", next->is_cause),
                          &next->asked);
    }
    return list;
}

static json_t *test_to_json(const logged_test *test, const finding *found)
{
    if (!test)
        return json_null();
    g_autofree char *file = g_utf8_make_valid(test->file, -1),
                    *name = g_utf8_make_valid(test->name, -1), *message = test_message(test, found);
    return json_pack("{s:s,s:s?,s:s?}", "file", file, "name", *name ? name : NULL, "message",
                     test->outcome == TEST_FAILED ? message : NULL);
}

static json_t *tests_to_json(const GArray *tests)
{
    json_t *list = json_array();
    for (guint i = 0; i < tests->len; i++)
        append(list, test_to_json(&g_array_index(tests, logged_test, i), NULL));
    return list;
}

static json_t *finding_to_json(const search *done, const finding *found)
{
    g_autofree char *cause = finding_explanation(done, found);
    g_autofree char *message =
        found->failed_test ? test_message(finding_test(found), found) : errors_of(found->run);
    g_autofree char *path =
        found->schedule_path ? g_utf8_make_valid(found->schedule_path, -1) : NULL;
    json_t *also_failed = json_array();
    for (guint i = 0; i < found->also_failed->len; i++)
        append(also_failed, test_to_json(found->also_failed->pdata[i], found));
    return json_pack(
        "{s:o,s:o,s:o,s:s?,s:I,s:s,s:s,s:o}", "test",
        test_to_json(test_with_key(found->run, found->failed_test), found), "delayedIn",
        test_to_json(test_with_key(found->run, found->delayed_test), found), "alsoFailing",
        also_failed, "schedule", path, "departures", (json_int_t)found->run->plan.departure_count,
        "explanation", cause, "message", message, "sides", account_to_json(found->account));
}

const char *verdict_name(const search *done)
{
    static const char *const verdicts[] = {
        [VERDICT_NONE_FOUND] = "none-found",
        [VERDICT_FOUND] = "race",
        [VERDICT_FAILS_BY_DEFAULT] = "fails-by-default",
        [VERDICT_DOES_NOT_REPEAT] = "does-not-repeat",
        [VERDICT_NO_TESTS] = "no-tests",
        [VERDICT_INTERRUPTED] = "interrupted",
    };
    return verdicts[done->verdict];
}

static json_t *long_delays_to_json(const search *done)
{
    json_t *list = json_array();
    for (guint i = 0; i < done->long_delays->len; i++) {
        const long_delay *next = &g_array_index(done->long_delays, long_delay, i);
        json_t *item = finding_to_json(done, next->found);
        if (json_object_update_new(item, json_pack("{s:i,s:i}", "overMs", (int)next->over_ms,
                                                   "maxDelay", (int)next->max_delay_ms)) != 0)
            g_error("out of memory");
        append(list, item);
    }
    return list;
}

char *verdict_to_json(const search *done)
{
    json_t *findings = json_array();
    for (guint i = 0; i < done->findings->len; i++)
        append(findings, finding_to_json(done, done->findings->pdata[i]));
    const json_t *first = json_array_get(findings, 0);
    json_t *json = json_pack(
        "{s:s,s:I,s:I,s:b,s:O?,s:I,s:O?,s:o,s:o,s:o,s:o,s:o,s:o}", "verdict", verdict_name(done),
        "runs", (json_int_t)done->run_count, "starts", (json_int_t)done->runs->start_count,
        "exhausted", done->is_exhausted, "schedule", json_object_get(first, "schedule"),
        "departures", json_integer_value(json_object_get(first, "departures")), "explanation",
        json_object_get(first, "explanation"), "findings", findings, "failing",
        tests_to_json(done->failing_tests), "unsteady", tests_to_json(done->unsteady_tests),
        "outcomes", outcomes_to_json(done), "uncovered", uncovered_to_json(done), "missing",
        missing_to_json(done));
    if (json_object_set_new(json, "longDelays", long_delays_to_json(done)) != 0)
        g_error("out of memory");
    g_autofree char *text = json ? json_dumps(json, JSON_INDENT(2)) : NULL;
    if (!text)
        g_error("out of memory");
    json_decref(json);
    return g_strconcat(text, "\n", NULL);
}
