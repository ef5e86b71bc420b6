#include "run_notes.h"

#include "record/packages.h"
#include "record/runners.h"
#include "record/watch.h"
#include "runtime/runtime.h"
#include "schedule/gaps.h"
#include "schedule/sources.h"
#include "schedule/story.h"
#include "schedule/virtual_clock.h"
#include "sharing.h"

#include <stdlib.h>
#include <string.h>

/* Taking a stack is slow, so of each kind's later calls only some are looked at. */
enum { CALLS_LOOKED_AT = 500, LATER_CALL_STRIDE = 101 };

static run_log *log_of_run;
static GMutex log_lock;

/* ---- Whose code it is ---- */

static bool is_test_runner(void)
{
    for (const runtime_flag *flag = runtime_get_options()->flags; flag->name; flag++)
        if (g_str_equal(flag->name, "test"))
            return true;
    const char *program = runtime_get_options()->args[0];
    g_autofree char *path = program ? realpath(program, NULL) : NULL;
    return path && is_test_runners_file(path);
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
    return rondo_source_keeps_alive(timer) || (maker && g_strv_contains(setters, maker->callee));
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
    static _Thread_local uint64_t counts[NOTE_KIND_COUNT];
    if (!log_of_run || !watch_is_on() ||
        (++counts[kind] > CALLS_LOOKED_AT && counts[kind] % LATER_CALL_STRIDE != 0))
        return;
    const call_stack *stack = call_stack_capture();
    /* Spies keep weak references to themselves, on which no test depends. */
    if (stack && kind == NOTE_COLLECTOR && is_go_betweens_file(stack->frames[0].file))
        return;
    if (stack && !watch_is_runners_call(stack) && (!callee || g_str_equal(stack->callee, callee)))
        add(&(run_note){.kind = kind}, watch_origin_of(stack), detail);
}

/* A runner's helper, such as git or a compiler, runs no tests. Another Node may. */
static bool may_run_tests(const char *command)
{
    return command && g_regex_match_simple("(^|[ /])node(js)?( |$)", command, 0, 0);
}

void run_notes_add_child(const char *command, int pid)
{
    if (!log_of_run || !watch_is_on() || launches_is_inside(pid))
        return;
    if (!watch_is_runners_call(call_stack_capture()))
        run_notes_add(NOTE_CHILD, command);
    else if (may_run_tests(command))
        run_notes_add(NOTE_TESTS_ELSEWHERE, command);
}

void run_notes_add_actor(const launch_place *place)
{
    if (!log_of_run)
        return;
    run_note note = {.kind = NOTE_ACTORS, .line = place ? place->line : 0};
    g_strlcpy(note.file, place ? place->file : "", sizeof note.file);
    add(&note, NULL, "");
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
    if (kind == NOTE_TESTS_ELSEWHERE && record && !may_run_tests(record->resource.command))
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
    if (record->is_runners)
        return NOTE_KIND_COUNT;
    if (record->kind == KIND_UDP)
        return NOTE_DATAGRAM;
    return kind_has(record->kind, TRAIT_THREAD) && kind_has(record->kind, TRAIT_ADDON)
               ? NOTE_ADDON
               : NOTE_KIND_COUNT;
}

/*
 * node:test's is one of lib/'s own. Some runners look at the clock as a test ends, and so fail it
 * before their timer has run.
 */
static bool is_spent_runners_timer(rondo_notice notice, const source_record *record)
{
    if ((notice != RONDO_NOTICE_ENTER && notice != RONDO_NOTICE_ENDED) ||
        !record->timer.deadline_ms || record->timer.repeats)
        return false;
    if (notice == RONDO_NOTICE_ENTER)
        return record->is_runners || !is_programs_timer(record->source);
    return record->is_runners && record->timer.deadline_ms <= virtual_now_ns() / NS_PER_MS;
}

static void on_notice(rondo_notice notice, source_record *record, int64_t value)
{
    (void)value;
    if (is_spent_runners_timer(notice, record))
        add(&(run_note){.kind = NOTE_RUNNERS_TIMER, .ms = record->timer.delay_ms}, NULL, "");
    note_kind kind = notice == RONDO_NOTICE_MADE ? gap_of(record) : NOTE_KIND_COUNT;
    if (kind != NOTE_KIND_COUNT)
        add_about(&(run_note){.kind = kind}, record);
}

static void on_test(const test_event *event)
{
    if (event->outcome == TEST_FAILED || (event->name && event->outcome == TEST_PASSED))
        run_notes_add(NOTE_TEST_RAN, "");
}

static void on_start(rondo_loop *loop)
{
    (void)loop;
    if (!runtime_is_worker() && is_test_runner())
        add(&(run_note){.kind = NOTE_TESTS_WANTED}, NULL, "");
}

void run_notes_start(const schedule *plan, run_log *log)
{
    static const gap_listener gaps = {on_gap, is_programs_timer};
    static const watch_listener listener = {
        .module = "internal/luck",
        .on_start = on_start,
        .on_notice = on_notice,
        .on_test = on_test,
    };
    log_of_run = log;
    sharing_start(&log->effects);
    gaps_start(&gaps, plan->max_delay_ms);
    watch_add(&listener);
    story_start(plan, log);
}
