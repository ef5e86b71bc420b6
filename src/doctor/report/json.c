/* The doctor's report as JSON. docs/doctor.md lists the fields. */
#include "json.h"

#include "excerpt.h"
#include "told.h"
#include "tree_words.h"
#include "words.h"

#include <jansson.h>
#include <string.h>

json_t *text_or_null(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

json_t *ms_of(uint64_t ns)
{
    uint64_t us = ns / 1000;
    return json_real((double)us / 1000);
}

json_t *with_place(json_t *object, const call_frame *place)
{
    json_object_set_new(object, "file", text_or_null(place ? place->file : NULL));
    json_object_set_new(object, "line", place ? json_integer(place->line) : json_null());
    json_object_set_new(object, "function", text_or_null(place ? place->function : NULL));
    return object;
}

static json_t *frames_of(const call_stack *stack)
{
    json_t *frames = json_array();
    for (size_t i = 0; stack && i < stack->count; i++)
        json_array_append_new(frames, with_place(json_object(), &stack->frames[i]));
    return frames;
}

static json_t *mention_json(const mention *source)
{
    g_autofree char *detail = words_detail(source);
    return with_place(json_pack("{s:o, s:o, s:I, s:o}", "kind", text_or_null(source->name),
                                "detail", text_or_null(detail), "count", (json_int_t)source->count,
                                "ms", ms_of(source->ns)),
                      source->origin ? source->origin->own : NULL);
}

static json_t *mentions_json(const GArray *mentions)
{
    json_t *list = json_array();
    for (guint i = 0; i < mentions->len; i++)
        json_array_append_new(list, mention_json(&g_array_index(mentions, mention, i)));
    return list;
}

static json_t *code_at(const call_frame *place)
{
    if (!place)
        return json_null();
    g_auto(excerpt) code = excerpt_read(place->file, place->text, place->line, 0);
    return text_or_null(code.lines->len > 0 ? code.lines->pdata[0] : NULL);
}

static json_t *growth_json(const finding *found)
{
    return json_pack(
        "{s:s, s:I, s:I, s:I, s:I}", "unit", found->growth.is_in_bytes ? "bytes" : "items", "from",
        (json_int_t)found->growth.from, "to", (json_int_t)found->growth.to, "memoryFrom",
        (json_int_t)found->growth.memory_from, "memoryTo", (json_int_t)found->growth.memory_to);
}

static void add_whose(json_t *object, const finding *found)
{
    if (found->actor.number != MAIN_ACTOR) {
        g_autofree char *actor = words_actor(found->actor);
        json_object_set_new(object, "actor", text_or_null(actor));
        json_object_set_new(object, "pid", json_integer(found->actor.pid));
    }
    if (found->test.file)
        json_object_set_new(object, "test",
                            json_pack("{s:o, s:o}", "file", text_or_null(found->test.file), "name",
                                      text_or_null(found->test.name)));
}

json_t *doctor_finding_json(const finding *found)
{
    if (found->told.json)
        return json_loads(found->told.json, 0, NULL);
    const call_frame *place = found->stack ? found->stack->own : NULL;
    g_autofree char *message = words_message(found);
    json_t *object = with_place(
        json_pack("{s:s, s:o}", "kind", words_kind(found), "message", text_or_null(message)),
        place);
    json_object_set_new(object, "stack", frames_of(found->stack));
    json_object_set_new(object, "excerpt", code_at(place));
    json_object_set_new(object, "advice", text_or_null(words_advice(found)));
    json_object_set_new(object, "subject", text_or_null(words_subject(found)));
    json_object_set_new(object, "count", json_integer((json_int_t)found->count));
    json_object_set_new(object, "ms", ms_of(found->worst_ns));
    json_object_set_new(object, "totalMs", ms_of(MAX(found->total_ns, found->worst_ns)));
    json_object_set_new(object, "ongoing", json_boolean(found->is_ongoing));
    if (found->lost_ns)
        json_object_set_new(object, "uncountedMs", ms_of(found->lost_ns));
    if (found->is_unseen)
        json_object_set_new(object, "lastSeen", json_true());
    json_object_set_new(object, "related", mentions_json(found->related));
    if (found->holders)
        json_object_set_new(object, "holders", mentions_json(found->holders));
    add_whose(object, found);
    if (found->callback.name)
        json_object_set_new(object, "callback", mention_json(&found->callback));
    if (found->kind == FINDING_WAITING)
        json_object_set_new(object, "row",
                            json_pack("{s:I, s:I}", "length", (json_int_t)found->row.length, "runs",
                                      (json_int_t)found->row.runs));
    if (found->kind == FINDING_BACKLOG || found->kind == FINDING_LEAK)
        json_object_set_new(object, "growth", growth_json(found));
    return object;
}

static json_t *findings_json(const GPtrArray *findings)
{
    json_t *list = json_array();
    for (guint i = 0; i < findings->len; i++)
        json_array_append_new(list, doctor_finding_json(findings->pdata[i]));
    return list;
}

static json_t *waits_json(const GArray *waits)
{
    json_t *list = json_array();
    for (guint i = 0; i < waits->len; i++) {
        const timed_wait *wait = &g_array_index(waits, timed_wait, i);
        json_t *object = json_pack("{s:o, s:o, s:o}", "start", ms_of(wait->start_ns), "ms",
                                   ms_of(wait->ns), "on", mention_json(&wait->on));
        json_array_append_new(list, with_place(object, wait->place->own));
    }
    return list;
}

static json_t *gaps_json(const diagnosis *found)
{
    json_t *list = json_array();
    for (guint i = 0; i < found->gaps->len; i++) {
        g_autofree char *message = words_gap(found, i);
        bool is_worker = g_array_index(found->gaps, doctor_gap, i).actor.is_worker;
        json_array_append_new(list, json_pack("{s:s, s:o}", "kind", is_worker ? "worker" : "child",
                                              "message", text_or_null(message)));
    }
    return list;
}

static json_t *awaited_json(const GArray *totals)
{
    json_t *list = json_array();
    for (guint i = 0; i < totals->len; i++) {
        const await_total *total = &g_array_index(totals, await_total, i);
        json_t *object = json_pack("{s:I, s:o, s:o}", "count", (json_int_t)total->count, "ms",
                                   ms_of(total->ns), "on", mention_json(&total->on));
        json_array_append_new(list, with_place(object, total->place->own));
    }
    return list;
}

static json_t *summary_json(const diagnosis *found)
{
    const run_summary *summary = &found->summary;
    json_t *phases = json_object();
    for (int place = 0; place < TIME_PLACES; place++)
        json_object_set_new(phases, words_time_place(place), ms_of(summary->spent_ns[place]));
    return json_pack("{s:o, s:o, s:f, s:{s:o, s:o, s:o}, s:I, s:I, s:I, s:o, s:o}", "ms",
                     ms_of(summary->elapsed_ns), "phases", phases, "utilization",
                     summary->utilization, "delay", "p50", ms_of(summary->delay_p50_ns), "p99",
                     ms_of(summary->delay_p99_ns), "max", ms_of(summary->delay_max_ns), "turns",
                     (json_int_t)summary->turns, "callbacks", (json_int_t)summary->callbacks,
                     "memory", (json_int_t)summary->memory_bytes, "slowest",
                     mentions_json(found->slowest), "awaited", awaited_json(found->awaited));
}

char *doctor_report_json(const diagnosis *found, const doctor_style *style)
{
    (void)style;
    static const char *const endings[] = {
        [ENDING_NONE] = "running",     [ENDING_STUCK] = "running",  [ENDING_DRY] = "finished",
        [ENDING_EXIT] = "exit",        [ENDING_SUICIDE] = "signal", [ENDING_TIMEOUT] = "timeout",
        [ENDING_INTERRUPT] = "signal",
    };
    bool has_status = found->ending == ENDING_DRY || found->ending == ENDING_EXIT;
    json_t *report = json_pack(
        "{s:o, s:o, s:s, s:o, s:o}", "findings", findings_json(found->findings), "notes",
        findings_json(found->notes), "ending", endings[found->ending], "status",
        has_status ? json_integer(found->status) : json_null(), "summary", summary_json(found));
    bool has_signal = found->ending == ENDING_INTERRUPT || found->ending == ENDING_SUICIDE;
    json_object_set_new(report, "signal",
                        has_signal ? json_sprintf("SIG%s", sigabbrev_np(found->status))
                                   : json_null());
    json_object_set_new(report, "waits", waits_json(found->waits));
    json_object_set_new(report, "uncovered", gaps_json(found));
    g_autofree char *text = json_dumps(report, JSON_COMPACT | JSON_REAL_PRECISION(10));
    if (!text)
        g_error("no memory for the report");
    json_decref(report);
    return g_strconcat(text, "\n", NULL);
}
