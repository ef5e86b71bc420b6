#include "run_notes.h"

#include "record/packages.h"
#include "record/watch.h"
#include "runtime/runtime.h"
#include "schedule/gaps.h"
#include "schedule/sources.h"

#include <stdlib.h>
#include <string.h>

/* Taking a stack is slow, so of each kind's later calls only some are looked at. */
enum { CALLS_LOOKED_AT = 500, LATER_CALL_STRIDE = 101 };

static const char *const test_runners[] = {
    "mocha",   "jest",   "jest-cli", "jest-circus", "jest-jasmine2", "jest-runner", "@jest",
    "@vitest", "vitest", "ava",      "jasmine",     "jasmine-core",  "tape",        NULL,
};
static const char *const runners_pools[] = {"jest-worker", "tinypool", "workerpool", NULL};
/* These start children too, before any test runs. */
static const char *const file_finders[] = {"jest-haste-map", NULL};

static run_log *log_of_run;
static GMutex log_lock;
static bool is_under_runner; /* the program is a test runner */

/* ---- Whose code it is ---- */

static bool is_among(const char *const *packages, const char *file)
{
    const char *rest = package_path_of(file);
    for (; rest && *packages; packages++)
        if (g_str_has_prefix(rest, *packages) && rest[strlen(*packages)] == '/')
            return true;
    return false;
}

static bool is_called_by(const char *const *packages, const call_stack *stack)
{
    return stack && is_among(packages, stack->frames[0].file);
}

static bool is_runners_own(const call_stack *stack)
{
    return is_called_by(test_runners, stack) ||
           (is_under_runner && is_called_by(runners_pools, stack));
}

static bool has_test_flag(void)
{
    for (const runtime_flag *flag = runtime_get_options()->flags; flag->name; flag++)
        if (g_str_equal(flag->name, "test"))
            return true;
    return false;
}

static bool passes_through(const char *const *packages, const call_stack *stack)
{
    for (size_t i = 0; stack && i < stack->count; i++)
        if (is_among(packages, stack->frames[i].file))
            return true;
    return false;
}

/* Whether a child or a worker that was started on this stack is there to run tests. */
static bool runs_tests(const call_stack *maker)
{
    if (!maker)
        return has_test_flag();
    return !call_stack_is_users(maker) && is_runners_own(maker);
}

/* lib/ keeps unreferenced timers of its own, as a server does to sweep its connections. */
static bool is_programs_timer(const rondo_source *timer)
{
    static const char *const setters[] = {"setTimeout", "setInterval", "timeout", NULL};
    const source_record *subject = watch_find(timer);
    if (!subject)
        return false;
    /* An interval is set again from no stack. */
    const call_stack *maker = subject->maker ? subject->maker : subject->origin;
    return !is_runners_own(maker) &&
           (rondo_source_keeps_alive(timer) || (maker && g_strv_contains(setters, maker->callee)));
}

/* ---- Writing ---- */

static void add(run_note *note, const call_stack *origin, const char *detail)
{
    g_strlcpy(note->detail, detail ? detail : "", sizeof note->detail);
    if (origin) {
        g_strlcpy(note->file, origin->own->file, sizeof note->file);
        note->line = origin->own->line;
    }
    g_mutex_lock(&log_lock);
    run_notes_merge(&log_of_run->notes, note);
    g_mutex_unlock(&log_lock);
}

void run_notes_add(note_kind kind, const char *detail)
{
    if (!log_of_run)
        return;
    run_note note = {.kind = kind};
    const call_stack *stack = watch_is_on() ? call_stack_capture() : NULL;
    g_autofree char *package = stack ? package_name_of(stack->frames[0].file) : NULL;
    g_strlcpy(note.package, package ? package : "", sizeof note.package);
    add(&note, watch_is_on() ? watch_origin_of(stack) : NULL, detail);
}

void run_notes_add_call(note_kind kind, const char *detail, const char *callee)
{
    static uint64_t counts[NOTE_KIND_COUNT];
    if (!log_of_run || !watch_is_on() ||
        (++counts[kind] > CALLS_LOOKED_AT && counts[kind] % LATER_CALL_STRIDE != 0))
        return;
    const call_stack *stack = call_stack_capture();
    if (!stack || is_called_by(test_runners, stack) ||
        (callee && !g_str_equal(stack->callee, callee)))
        return;
    const call_stack *origin = watch_origin_of(stack);
    if (!is_under_runner || call_stack_is_users(origin))
        add(&(run_note){.kind = kind}, origin, detail);
}

void run_notes_add_random_bytes(void)
{
    run_notes_add_call(NOTE_RANDOM_BYTES, "", NULL);
}

/* ---- Sources ---- */

static void add_about(run_note *note, const source_record *record)
{
    source_resource touched = record->resource;
    touched.pid = 0;
    g_autofree char *detail = resource_to_text(&touched, record->role);
    note->subject = subject_of(record->source);
    add(note, record->origin, detail);
}

static void on_gap(note_kind kind, rondo_source *place, rondo_source *rival, uint64_t ms)
{
    const source_record *record = place ? watch_find(place) : NULL;
    /* A child has a note of its own, which stands for its pipes too. */
    if (kind == NOTE_PEER && record && record->resource.type == RESOURCE_PROCESS)
        return;
    run_note note = {.kind = kind, .ms = ms};
    if (rival)
        note.rival = subject_of(rival);
    if (record)
        add_about(&note, record);
    else
        add(&note, NULL, "");
}

/* The gap that a new source opens, or NOTE_KIND_COUNT. */
static note_kind gap_of(const source_record *record)
{
    if (record->kind == KIND_UDP)
        return NOTE_DATAGRAM;
    if (!kind_has(record->kind, TRAIT_THREAD | TRAIT_PROCESS))
        return NOTE_KIND_COUNT;
    if (kind_has(record->kind, TRAIT_ADDON))
        return !is_under_runner || call_stack_is_users(record->origin) ? NOTE_ADDON
                                                                       : NOTE_KIND_COUNT;
    if (passes_through(file_finders, record->maker))
        return NOTE_KIND_COUNT;
    if (runs_tests(record->maker))
        return NOTE_TESTS_ELSEWHERE;
    return kind_has(record->kind, TRAIT_PROCESS) ? NOTE_CHILD : NOTE_WORKER;
}

static void on_notice(rondo_notice notice, source_record *record, int64_t value)
{
    (void)value;
    note_kind kind = notice == RONDO_NOTICE_MADE ? gap_of(record) : NOTE_KIND_COUNT;
    if (kind != NOTE_KIND_COUNT)
        add_about(&(run_note){.kind = kind}, record);
}

static void on_start(rondo_loop *loop)
{
    (void)loop;
    const char *program = runtime_get_options()->args[0];
    g_autofree char *path = program ? realpath(program, NULL) : NULL;
    is_under_runner = path && is_among(test_runners, path);
    if (has_test_flag())
        add(&(run_note){.kind = NOTE_TESTS_WANTED}, NULL, "");
}

void run_notes_start(const schedule *plan, run_log *log)
{
    static const gap_listener gaps = {on_gap, is_programs_timer};
    static const watch_listener listener = {
        .module = "internal/luck",
        .on_start = on_start,
        .on_notice = on_notice,
    };
    log_of_run = log;
    gaps_start(&gaps, plan->max_delay_ms);
    watch_add(&listener);
}
