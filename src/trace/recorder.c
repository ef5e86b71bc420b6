/* Turns what the loop and the runtime report into events. */
#include "recorder.h"

#include "frames.h"
#include "runtime/ordering.h"
#include "runtime/runtime.h"
#include "schedule/steering.h"
#include "schedule/wording.h"
#include "steps.h"

#include <errno.h>
#include <signal.h>

/* Measuring a large heap takes a while, so after the first steps it is done only now and then. */
enum { HEAP_EVERY_STEP_UNTIL = 500, HEAP_INTERVAL_US = 20000 };
enum { LONG_RUN_STEPS = 20000, LONG_RUN_HEAP_INTERVAL_US = 200000 };

static _Thread_local struct {
    GHashTable *found_ready; /* what this phase has found ready, and has not run yet */
    int phase;
    uint64_t heap_us, heap_step;
    bool is_asleep, has_failed, is_empty;
    bool is_page, owes_turn;
    bool is_in_callback, is_callback_listed;
} recorder;

static void send_count(const char *kind, const char *key, uint64_t count)
{
    event_begin(kind);
    event_count(key, count);
    event_send();
}

static void begin_about(const char *kind, const source_record *subject)
{
    event_begin(kind);
    event_count("id", subject->id);
}

static void add_detail(const source_record *subject)
{
    g_autofree char *detail = record_detail(subject);
    event_word("detail", detail);
    if (subject->is_timed)
        event_count("delay", subject->timer.delay_ms);
}

static void on_made(const source_record *subject)
{
    if (steps_leave_out_runner() && recorder.is_in_callback && subject->is != CLASS_MAIN)
        step_require(false, "callback");
    place at = frames_are_empty() ? event_place_of(subject->origin) : frames_place();
    begin_about("make", subject);
    event_word("kind", subject->source->name);
    event_term("is", class_name(subject->is));
    event_word("name", subject->function);
    add_detail(subject);
    if (subject->is_timed)
        event_flag("repeats", subject->timer.repeats);
    if (rondo_source_as_work(subject->source))
        event_flag("pool", true);
    if (steps_count() > 0)
        event_count("by", steps_count());
    if (subject->parent)
        event_count("parent", subject->parent);
    event_word("test", subject->test);
    event_place(at);
    event_flag("ref", rondo_source_keeps_alive(subject->source));
    event_send();
}

static void on_changed(const source_record *subject)
{
    const rondo_source *source = subject->source;
    begin_about("change", subject);
    event_flag("ref", rondo_source_keeps_alive(source));
    event_flag("active",
               !rondo_source_is_handle(source) || rondo_is_active((const rondo_handle *)source));
    add_detail(subject);
    event_send();
}

static void send_work(const source_record *subject, const rondo_work *work)
{
    begin_about("work", subject);
    event_count("thread", work->thread);
    event_count("start", MIN(events_time_us(work->started_ns), events_last_us()));
    event_count("finish", MIN(events_time_us(work->finished_ns), events_last_us()));
    event_send();
}

static void on_queued(source_record *subject, int queue)
{
    const rondo_work *work = rondo_source_as_work(subject->source);
    if (subject->queue == queue)
        return;
    if (subject->queue != QUEUE_NONE)
        send_count("unqueue", "id", subject->id);
    if (work && work->thread > 0)
        send_work(subject, work);
    begin_about("queue", subject);
    event_term("queue", event_queue_name(queue));
    event_send();
    subject->queue = queue;
    if (queue == RONDO_PHASE_POLL || queue == RONDO_PHASE_PENDING || queue == RONDO_PHASE_TIMERS)
        g_hash_table_add(recorder.found_ready, subject);
    else
        g_hash_table_remove(recorder.found_ready, subject);
}

/* A descriptor can be ready and have nothing to call back, or have a request's callback run for it.
 */
static gboolean drop_if_passed_over(gpointer key, gpointer value, gpointer data)
{
    (void)value, (void)data;
    source_record *subject = key;
    if (subject->queue != recorder.phase)
        return FALSE;
    send_count("unqueue", "id", subject->id);
    subject->queue = QUEUE_NONE;
    return TRUE;
}

static void on_phase(int phase)
{
    step_finish();
    if (g_hash_table_size(recorder.found_ready) > 0)
        g_hash_table_foreach_remove(recorder.found_ready, drop_if_passed_over, NULL);
    recorder.phase = phase;
    if (!recorder.is_page)
        steps_enter_phase(event_queue_name(phase));
}

/* A page's turn is a task, a rendering step or an idle callback, so it shows with what it runs. */
static void send_page_turn(int queue)
{
    bool is_same_frame = queue == QUEUE_FRAMES && !recorder.owes_turn;
    if (queue == QUEUE_MAIN || is_same_frame)
        return;
    recorder.owes_turn = false;
    steps_enter_turn();
    steps_enter_phase(queue == QUEUE_FRAMES ? "render" : queue == QUEUE_IDLE ? "idle" : "task");
}

static bool is_listed(const source_record *subject)
{
    return !subject->is_runners || !steps_leave_out_runner() || subject->is == CLASS_MAIN;
}

/* A child that was killed could not end its own lane, which must end before its parent hears. */
static void note_if_gone(const source_record *subject)
{
    int pid = subject->resource.pid;
    if (subject->kind == KIND_CHILD && pid > 0 && kill(pid, 0) != 0 && errno == ESRCH)
        event_send_pid(NOTE_GONE, pid);
}

static void on_enter(source_record *subject)
{
    step_leave_callback();
    note_if_gone(subject);
    recorder.is_in_callback = true;
    if (!(recorder.is_callback_listed = is_listed(subject))) {
        steps_set_callback(subject->source->name, class_name(subject->is),
                           subject->queue == QUEUE_NONE ? recorder.phase : subject->queue);
        return;
    }
    if (subject->queue == QUEUE_NONE)
        on_queued(subject, recorder.phase);
    if (recorder.is_page)
        send_page_turn(subject->queue);
    g_hash_table_remove(recorder.found_ready, subject);
    recorder.is_empty = recorder.is_page || subject->kind == KIND_EXIT;
    steps_set_callback(subject->source->name, class_name(subject->is), subject->queue);
    step_begin(subject->id, subject->queue);
}

static void on_leave(void)
{
    step_leave_callback();
    steps_set_callback(NULL, NULL, QUEUE_NONE);
    recorder.is_in_callback = recorder.is_callback_listed = false;
    if (recorder.heap_step == steps_count())
        return;
    recorder.heap_step = steps_count();
    uint64_t interval_us =
        steps_count() > LONG_RUN_STEPS ? LONG_RUN_HEAP_INTERVAL_US : HEAP_INTERVAL_US;
    if (steps_count() > HEAP_EVERY_STEP_UNTIL && events_last_us() - recorder.heap_us < interval_us)
        return;
    js_heap_sizes heap;
    if (!js_measure_heap(&heap))
        return;
    send_count("heap", "bytes", heap.used);
    recorder.heap_us = events_last_us();
}

static void on_ended(source_record *subject)
{
    g_hash_table_remove(recorder.found_ready, subject);
    if (subject->queue != QUEUE_NONE)
        send_count("unqueue", "id", subject->id);
    send_count("end", "id", subject->id);
}

static void on_sleep(int64_t timeout_ms)
{
    if (!(recorder.is_asleep = timeout_ms != 0 && steps_show_phase()))
        return;
    event_begin("sleep");
    if (timeout_ms > 0)
        event_count("ms", timeout_ms);
    else
        event_null("ms");
    event_word("why", timeout_ms > 0 ? "timer" : "io");
    event_send();
}

static bool is_about_unlisted(rondo_notice notice, const source_record *subject)
{
    bool is_about_item = notice == RONDO_NOTICE_MADE || notice == RONDO_NOTICE_CHANGED ||
                         notice == RONDO_NOTICE_QUEUED || notice == RONDO_NOTICE_ENDED;
    return is_about_item && !is_listed(subject);
}

void recorder_notice(rondo_notice notice, source_record *subject, int64_t value)
{
    /* What a worker that has been stopped does to clear up is not the program's. */
    if (events_are_over() || (runtime_is_worker() && js_is_halted()))
        return;
    if (is_about_unlisted(notice, subject))
        return;
    switch (notice) {
    case RONDO_NOTICE_TURN:
        step_finish();
        if (!(recorder.owes_turn = recorder.is_page))
            steps_enter_turn();
        break;
    case RONDO_NOTICE_PHASE:
        on_phase((int)value);
        break;
    case RONDO_NOTICE_SLEEP:
        on_sleep(value);
        break;
    case RONDO_NOTICE_WAKE:
        if (recorder.is_asleep)
            send_count("wake", "events", value);
        break;
    case RONDO_NOTICE_MADE:
        on_made(subject);
        break;
    case RONDO_NOTICE_CHANGED:
        on_changed(subject);
        break;
    case RONDO_NOTICE_QUEUED:
        on_queued(subject, (int)value);
        break;
    case RONDO_NOTICE_ENTER:
        on_enter(subject);
        break;
    case RONDO_NOTICE_LEAVE:
        on_leave();
        break;
    case RONDO_NOTICE_ENDED:
        on_ended(subject);
        break;
    }
}

bool recorder_note_output(const char *kind, int fd, const char *bytes, size_t size)
{
    if (events_are_over())
        return false;
    step_require(false, "callback");
    frames_record_stack();
    event_begin(kind);
    event_count("fd", fd);
    event_text("text", bytes, size);
    return event_send();
}

void recorder_note_foreign_output(int fd, const char *bytes, size_t size)
{
    if (events_are_over())
        return;
    watch_flush();
    step_require(false, "callback");
    event_begin("output");
    event_count("fd", fd);
    event_text("text", bytes, size);
    event_flag("child", true);
    event_send();
}

void recorder_note_unrecorded_output(int fd)
{
    send_count("unrecorded-output", "fd", fd);
}

static void send_message(channel_note note, const char *kind, uint64_t key)
{
    watch_flush();
    step_require(false, "callback");
    event_begin_noted(note, kind);
    event_count("message", key);
    event_send();
}

void recorder_note_send(uint64_t key)
{
    if (!events_are_over() && !steps_leave_out_caller())
        send_message(NOTE_SEND, "send", key);
}

void recorder_note_receipt(uint64_t key)
{
    if (!events_are_over() && (step_is_open() || recorder.is_callback_listed))
        send_message(NOTE_RECEIVE, "receive", key);
}

void recorder_note_test(const test_event *event)
{
    static const char *const moments[] = {
        [TEST_FILE_BEGINS] = "file-begins",
        [TEST_FILE_ENDS] = "file-ends",
        [TEST_BEGINS] = "begins",
        [TEST_ENDS] = "ends",
    };
    static const char *const outcomes[] = {
        [TEST_UNFINISHED] = "unfinished",
        [TEST_PASSED] = "passed",
        [TEST_FAILED] = "failed",
        [TEST_SKIPPED] = "skipped",
    };
    event_begin("test");
    event_term("moment", moments[event->moment]);
    event_word("file", event->file ? event->file : "");
    event_word("name", event->name);
    if (event->moment == TEST_ENDS || event->moment == TEST_FILE_ENDS)
        event_term("outcome", outcomes[event->outcome]);
    event_send();
}

void recorder_note_error(const char *origin, const char *message, place at, bool is_handled)
{
    watch_flush();
    /* A listener's error is reported while the code that dispatched its event goes on. */
    if (!frames_are_empty() && !call_stack_is_users(call_stack_capture_to(TO_USERS_LINE)))
        frames_unwind_all(message);
    step_require(false, origin);
    recorder.has_failed = !is_handled;
    event_begin("error");
    event_word("origin", origin);
    event_word("message", message);
    event_flag("handled", is_handled);
    event_place(at);
    event_send();
}

static void add_subject(const char *key, const event_subject *about, unsigned ordinal)
{
    static const char *const roles[] = {
        [ROLE_CLIENT] = "client",       [ROLE_ACCEPTED] = "accepted",
        [ROLE_CHILD_STDIN] = "stdin",   [ROLE_CHILD_STDOUT] = "stdout",
        [ROLE_CHILD_STDERR] = "stderr",
    };
    event_key(key);
    event_end = json_put_count(stpcpy(event_end, "{\"ordinal\":"), ordinal);
    event_word("kind", about->name);
    if (about->kind != KIND_OTHER)
        event_term("is", class_name(source_kinds[about->kind].is));
    event_word("role", about->role < G_N_ELEMENTS(roles) ? roles[about->role] : NULL);
    if (about->is_timed)
        event_count("delay", about->delay_ms);
    if (about->frame)
        event_count("frame", about->frame);
    if (about->line) {
        event_word("file", about->file);
        event_count("line", about->line);
    }
    event_put("}", 1);
}

static void on_departure(const departure *taken)
{
    g_autofree char *text = departure_to_text(taken);
    event_begin("departure");
    event_word("text", text);
    event_term("kind", departure_kinds[taken->kind].name);
    event_count("ms", taken->ms);
    add_subject("subject", taken->subject, taken->ordinal);
    if (taken->until)
        add_subject("until", taken->until_subject, taken->until_ordinal);
    event_send();
}

void recorder_note_exit(int status, bool is_first_actor)
{
    /* A worker may fail before it has a loop. */
    if (!recorder.found_ready)
        return;
    if (recorder.has_failed)
        step_finish();
    else
        step_abandon();
    event_begin_noted(is_first_actor ? NOTE_EXIT : NOTE_END, is_first_actor ? "exit" : "actor-end");
    event_count("status", runtime_is_worker() ? (unsigned)status : status & 0xffU);
    /* A page outlives its errors, unless its script could not start. */
    if (recorder.is_page)
        recorder.has_failed = status != 0;
    if (is_first_actor)
        event_word("why", recorder.has_failed ? "error" : recorder.is_empty ? "empty" : "exit");
    event_send();
    events_end();
}

void recorder_open(void)
{
    recorder.is_page = runtime_ordering()->page != NULL;
    recorder.found_ready = g_hash_table_new(NULL, NULL);
    steering_hear_departures(on_departure);
}

void recorder_close(void)
{
    if (!recorder.found_ready)
        return;
    g_clear_pointer(&recorder.found_ready, g_hash_table_unref);
    steps_close();
    events_close();
}
