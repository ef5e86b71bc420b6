#include "run_notes.h"

#include "record/packages.h"
#include "record/watch.h"
#include "runtime.h"
#include "schedule/gaps.h"
#include "schedule/steering.h"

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
static bool is_programs_timer(rondo_source *timer)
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

static void add(run_note *note, const call_stack *origin, const char *subject)
{
    g_strlcpy(note->subject, subject, sizeof note->subject);
    if (origin) {
        g_strlcpy(note->file, origin->own->file, sizeof note->file);
        note->line = origin->own->line;
    }
    g_mutex_lock(&log_lock);
    run_notes_merge(&log_of_run->notes, note);
    g_mutex_unlock(&log_lock);
}

static void name_package(run_note *note, const call_stack *stack)
{
    const char *rest = stack ? package_path_of(stack->frames[0].file) : NULL;
    if (!rest)
        return;
    size_t size = strcspn(rest, "/");
    if (rest[0] == '@' && rest[size])
        size += 1 + strcspn(rest + size + 1, "/");
    g_snprintf(note->other, sizeof note->other, "%.*s", (int)size, rest);
}

void run_notes_add(note_kind kind, const char *subject)
{
    if (!log_of_run)
        return;
    run_note note = {.kind = kind};
    const call_stack *stack = watch_is_on() ? call_stack_capture() : NULL;
    name_package(&note, stack);
    add(&note, watch_is_on() ? watch_origin_of(stack) : NULL, subject);
}

void run_notes_add_call(note_kind kind, const char *subject, const char *callee)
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
        add(&(run_note){.kind = kind}, origin, subject);
}

/* ---- Sources ---- */

static void name_rival(run_note *note, rondo_source *rival)
{
    const source_record *subject = watch_find(rival);
    const call_frame *frame = subject && subject->origin ? subject->origin->own : NULL;
    g_autofree char *name = frame ? g_path_get_basename(frame->file) : NULL;
    g_autofree char *place = frame ? g_strdup_printf(" (%s:%d)", name, frame->line) : NULL;
    bool is_timer = subject && subject->is_timed;
    g_autofree char *delay = is_timer ? record_detail(subject) : NULL;
    bool is_listener = g_str_has_suffix(rival->name, " server");
    const char *article = strchr(rival->name, '.') ? "" : "the ";
    g_snprintf(note->other, sizeof note->other, "%s%s%s%s%s",
               is_listener                     ? "a connection to the "
               : rondo_source_as_stream(rival) ? "I/O on the "
                                               : article,
               is_timer ? delay : "", is_timer ? " " : "",
               g_str_equal(rival->name, "tcp") ? "socket" : rival->name, place ? place : "");
}

static void on_gap(note_kind kind, rondo_source *place, rondo_source *rival, uint64_t ms)
{
    const source_record *subject = place ? watch_find(place) : NULL;
    g_autofree char *detail = subject ? record_detail(subject) : NULL;
    /* A child has a note of its own, which stands for its pipes too. */
    if (kind == NOTE_PEER && subject && subject->resource.type == RESOURCE_PROCESS)
        return;
    run_note note = {.kind = kind, .ms = ms};
    if (rival)
        name_rival(&note, rival);
    add(&note, subject ? subject->origin : NULL, detail ? detail : "");
}

static void on_notice(rondo_notice notice, source_record *subject, int64_t value)
{
    (void)value;
    if (notice != RONDO_NOTICE_MADE)
        return;
    const char *name = subject->name;
    bool is_child = g_str_equal(name, "child");
    if (g_str_equal(name, "udp")) {
        add(&(run_note){.kind = NOTE_DATAGRAM}, subject->origin, "");
    } else if (g_str_equal(name, ADDON_FUNCTION) || g_str_equal(name, ADDON_THREAD)) {
        if (!is_under_runner || call_stack_is_users(subject->origin))
            add(&(run_note){.kind = NOTE_ADDON}, subject->origin,
                subject->resource.name ? subject->resource.name : "");
    } else if ((!is_child && !g_str_equal(name, "Worker")) ||
               passes_through(file_finders, subject->maker)) {
        return;
    } else if (runs_tests(subject->maker)) {
        add(&(run_note){.kind = NOTE_TESTS_ELSEWHERE}, subject->origin,
            is_child ? "child processes" : "workers");
    } else {
        source_resource without_pid = subject->resource;
        without_pid.pid = 0;
        g_autofree char *command = resource_to_text(&without_pid, ROLE_NONE);
        add(&(run_note){.kind = is_child ? NOTE_CHILD : NOTE_WORKER}, subject->origin,
            command ? command : "");
    }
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
