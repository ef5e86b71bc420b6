#include "steps.h"

#include "frames.h"
#include "runtime/ordering.h"
#include "runtime/runtime.h"

/*
 * The engine's microtask queue cannot be read. It is first in, first out, so marker jobs queued
 * between the program's statements show when each job was queued, and change no order. Each waiting
 * marker costs the engine about 160 bytes.
 */
enum { MAX_WAITING_MARKERS = 20000 };

/* In place of an id: this tick is part of the same item as the one before it. */
enum { SAME_ROW = 0 };
#define UNLISTED_TICK SIZE_MAX

static _Thread_local struct {
    js_value queue_marker;
    bool has_probes, has_missed_one;
    uint64_t queued, ran, closed;
    size_t waiting_jobs;
    uint64_t *time_us;
} marks;

static _Thread_local struct {
    uint64_t count, began_us;
    uint64_t turn;
    const char *owed_phase;
    bool is_open, ends_itself, leaves_out_runner, owes_turn;
    watch_stage stage;
    const char *callback_kind, *callback_class;
    int callback_queue;
    GQueue ticks;                /* the ids of those that wait */
    uint64_t row_id, running_id; /* `row_id` is 0 unless the last tick made is a built-in one */
} steps;

void steps_start(bool leaves_out_runner)
{
    steps.leaves_out_runner = leaves_out_runner;
    marks.time_us = g_new(uint64_t, MAX_WAITING_MARKERS);
}

void steps_close(void)
{
    g_free(marks.time_us);
    g_queue_clear(&steps.ticks);
    frames_close();
}

bool steps_leave_out_runner(void)
{
    return steps.leaves_out_runner;
}

bool steps_leave_out_caller(void)
{
    return steps.leaves_out_runner && watch_is_runners_call(call_stack_capture_to(TO_USERS_LINE));
}

static void send_headings(void)
{
    if (steps.owes_turn) {
        event_begin("turn");
        event_count("n", steps.turn);
        event_send();
    }
    if (steps.owed_phase) {
        event_begin("phase");
        event_term("name", steps.owed_phase);
        event_send();
    }
    steps.owes_turn = false;
    steps.owed_phase = NULL;
}

void steps_enter_turn(void)
{
    steps.turn++;
    steps.owes_turn = true;
    steps.owed_phase = NULL;
    if (!steps.leaves_out_runner)
        send_headings();
}

void steps_enter_phase(const char *name)
{
    steps.owed_phase = name;
    if (!steps.leaves_out_runner)
        send_headings();
}

bool steps_show_phase(void)
{
    if (!steps.owes_turn)
        send_headings();
    return !steps.owes_turn;
}

void steps_open(js_value queue_marker, bool has_probes)
{
    marks.queue_marker = js_hold(queue_marker);
    marks.has_probes = has_probes;
}

static void add_mark(void)
{
    if (!marks.queue_marker || events_are_over() || (runtime_is_worker() && js_is_halted()))
        return;
    bool has_room = marks.queued - marks.ran < MAX_WAITING_MARKERS;
    if (has_room && js_call(marks.queue_marker, JS_NO_ARGS)) {
        marks.time_us[marks.queued++ % MAX_WAITING_MARKERS] = events_last_us();
        event_send_mark();
        return;
    }
    /* The call fails where the program is about to run out of stack. */
    if (has_room)
        js_take_exception();
    marks.has_missed_one = true;
}

void steps_mark(void)
{
    watch_flush();
    if (marks.has_probes || marks.waiting_jobs > 0)
        add_mark();
}

static void close_marks_that_ran(void)
{
    if (marks.closed < marks.ran)
        event_send_close(marks.closed = marks.ran);
}

void steps_marker_ran(void)
{
    if (steps.is_open && steps.ends_itself) {
        steps_mark();
        step_finish();
    }
    marks.ran++;
}

uint64_t steps_count(void)
{
    return steps.count;
}

bool step_is_open(void)
{
    return steps.is_open;
}

static void end_step(bool have_calls_ended)
{
    if (!steps.is_open)
        return;
    watch_flush();
    if (have_calls_ended)
        frames_clear();
    steps.is_open = false;
    event_begin("done");
    event_count("us", events_last_us() - steps.began_us);
    event_send();
}

void step_finish(void)
{
    end_step(true);
}

void step_abandon(void)
{
    end_step(false);
}

void step_leave_callback(void)
{
    /* In Node 10 the next callback of a batch follows with no drain, and so with no mark. */
    if (steps.is_open && steps.stage == STAGE_CALLBACK)
        steps_mark();
    step_finish();
}

void step_let_end(void)
{
    steps.ends_itself = true;
}

void step_begin(uint64_t id, int queue)
{
    bool follows_another = steps.is_open;
    step_finish();
    if (queue != QUEUE_MAIN || steps.callback_queue != QUEUE_MAIN)
        send_headings();
    (follows_another ? event_begin_alongside : event_begin)("run");
    event_count("id", id);
    event_count("step", ++steps.count);
    event_term("queue", event_queue_name(queue));
    event_send();
    steps.began_us = events_last_us();
    steps.is_open = true;
    steps.running_id = id;
    steps.ends_itself = false;
}

void steps_set_stage(watch_stage stage)
{
    /* A marker that is queued as the microtasks end would wait for the next drain. */
    if (steps.is_open && steps.stage != STAGE_MICROTASKS && stage != STAGE_CALLBACK)
        steps_mark();
    step_finish();
    close_marks_that_ran();
    marks.has_missed_one &= marks.ran < marks.queued;
    steps.stage = stage;
}

void steps_set_callback(const char *kind, const char *class, int queue)
{
    steps.callback_kind = kind;
    steps.callback_class = class;
    steps.callback_queue = queue;
}

static void send_queue_fields(uint64_t id, int queue)
{
    event_count("id", id);
    event_term("queue", event_queue_name(queue));
    event_send();
}

/* Gives the new item's id. */
static uint64_t add_make_fields(const char *kind, const char *class)
{
    uint64_t id = watch_new_id();
    event_count("id", id);
    event_term("kind", kind);
    event_term("is", class);
    return id;
}

/* Begins the `make` of an item that the latest step has made. */
static uint64_t begin_make(const char *kind, const char *class, const char *name, place at)
{
    event_begin("make");
    uint64_t id = add_make_fields(kind, class);
    if (name && name[0])
        event_word("name", name);
    event_count("by", steps.count);
    event_place(at);
    return id;
}

static void send_make_and_queue(uint64_t id, int queue)
{
    event_send();
    event_begin_alongside("queue");
    send_queue_fields(id, queue);
}

static void run_once(uint64_t id, int queue)
{
    step_begin(id, queue);
    event_begin_alongside("end");
    event_count("id", id);
    event_send();
}

job job_make_microtask(const char *kind, const char *name, place at, bool is_ready)
{
    steps_mark();
    uint64_t id = begin_make(kind, "microtask", name, at);
    if (is_ready)
        send_make_and_queue(id, QUEUE_MICROTASKS);
    else
        event_send();
    marks.waiting_jobs += !is_ready;
    return id * 2 + is_ready;
}

uint64_t job_make_tick(const char *name, place at, bool is_built_in)
{
    watch_flush();
    uint64_t id = begin_make("nextTick", "tick", name, at);
    if (is_built_in)
        event_flag("builtin", true);
    send_make_and_queue(id, QUEUE_TICKS);
    g_queue_push_tail(&steps.ticks, GSIZE_TO_POINTER(id));
    steps.row_id = 0;
    return id;
}

/* The running microtask was queued after the last marker that has run, and before the next. */
static void begin_in_the_past(const char *kind)
{
    if (marks.ran == marks.queued)
        add_mark();
    close_marks_that_ran();
    if (marks.ran < marks.queued)
        event_begin_inserted(kind, marks.time_us[marks.ran % MAX_WAITING_MARKERS]);
    else
        event_begin(kind);
}

static void queue_in_the_past(uint64_t id, bool was_marked)
{
    begin_in_the_past("queue");
    if (marks.has_missed_one || !was_marked)
        event_flag("late", true);
    send_queue_fields(id, QUEUE_MICROTASKS);
}

void job_make_built_in_tick(void)
{
    bool is_row_running = steps.is_open && steps.running_id == steps.row_id;
    if (steps.row_id && (steps.ticks.length > 0 || is_row_running))
        g_queue_push_tail(&steps.ticks, GSIZE_TO_POINTER(SAME_ROW));
    else
        steps.row_id = job_make_tick(NULL, (place){0}, true);
}

void job_make_unlisted_tick(void)
{
    g_queue_push_tail(&steps.ticks, GSIZE_TO_POINTER(UNLISTED_TICK));
    steps.row_id = 0;
}

/* For what a throw has left of a row, or a runner's tick that reaches the program. */
static uint64_t announce_tick(void)
{
    event_begin("make");
    uint64_t id = add_make_fields("nextTick", "tick");
    event_flag("builtin", true);
    event_send();
    event_begin_alongside("queue");
    event_flag("late", true);
    send_queue_fields(id, QUEUE_TICKS);
    return id;
}

void job_begin_tick(void)
{
    uint64_t id = GPOINTER_TO_SIZE(g_queue_pop_head(&steps.ticks));
    if (id == SAME_ROW && steps.is_open)
        return;
    if (steps.is_open)
        steps_mark();
    if (id == UNLISTED_TICK)
        step_finish();
    else
        run_once(id == SAME_ROW ? announce_tick() : id, QUEUE_TICKS);
}

void job_begin_microtask(job started)
{
    if (started == UNLISTED_JOB) {
        if (steps.is_open)
            steps_mark();
        step_finish();
        return;
    }
    if (started % 2 == 0) {
        step_finish();
        marks.waiting_jobs--;
        queue_in_the_past(started / 2, true);
    }
    run_once(started / 2, QUEUE_MICROTASKS);
}

static void begin_unannounced(const char *kind, const char *class, int queue)
{
    /* A runner's callback was not made by the step before it. */
    event_begin("make");
    uint64_t id = add_make_fields(kind, class);
    if (!steps.leaves_out_runner)
        event_count("by", steps.count);
    if (runtime_ordering()->page && kind == steps.callback_kind)
        event_flag("continues", true);
    send_make_and_queue(id, queue);
    run_once(id, queue);
}

void step_require(bool is_entry, const char *kind_outside_a_callback)
{
    if (steps.is_open && !(steps.ends_itself && is_entry))
        return;
    step_finish();
    if (steps.stage == STAGE_MICROTASKS) {
        begin_in_the_past("make");
        uint64_t id = add_make_fields("job", "microtask");
        event_send();
        queue_in_the_past(id, marks.has_probes);
        run_once(id, QUEUE_MICROTASKS);
        step_let_end();
    } else if (steps.stage == STAGE_TICKS && steps.leaves_out_runner) {
        run_once(announce_tick(), QUEUE_TICKS);
    } else if (steps.stage == STAGE_REJECTIONS) {
        begin_unannounced("rejections", "main", QUEUE_MAIN);
    } else if (steps.callback_kind &&
               ((steps.leaves_out_runner && steps.callback_queue != QUEUE_MAIN) ||
                steps.callback_queue == RONDO_PHASE_POLL || runtime_ordering()->page)) {
        /* One event can call the program several times, with a drain after each. */
        begin_unannounced(steps.callback_kind, steps.callback_class, steps.callback_queue);
    } else {
        begin_unannounced(kind_outside_a_callback, "main", QUEUE_MAIN);
    }
}
