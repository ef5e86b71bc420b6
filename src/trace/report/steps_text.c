/* A trace as text: its callbacks, and what each did. All actors but the first are named in the
 * margin. */
#include "outline.h"
#include "trace_writer.h"
#include "wording.h"

#include <string.h>

enum {
    DEED_INDENT = 8,
    MAX_CALLS_SHOWN = 40, /* for each callback */
    MAX_DEPTH_SHOWN = 12,
    MAX_WAITING_SHOWN = 20,
    SLOW_CALLBACK_US = 100000,
};

typedef struct {
    trace_reader *reader;
    FILE *out;
    bool has_colour;
    GPtrArray *writers;  /* one for each actor */
    GHashTable *senders; /* the words for each, by its message */
} shared_text;

typedef struct {
    shared_text *all;
    uint64_t step;
    text_outline outline;
    bool is_in_loop;
    bool has_slept;     /* since the last turn began */
    uint64_t owed_step; /* has begun, and has no line yet */

    /* The call stack: its depth, and which of its first calls have a line and so an indent. */
    uint64_t depth, shown_calls;
    GArray *shown_depths;
    trace_place running_at;
    uint64_t entered_us; /* when the callback began, or its first call if it has made one */
    /* A new item's line waits for the next event, which may queue it or say what it is for. */
    char *new_item;
    uint64_t new_item_id;
    bool is_new_microtask;
} text_writer;

#define PAINT(self, ...) OUTLINE_PAINT(&(self)->outline, __VA_ARGS__)
#define PRINT_LINE(self, ...) OUTLINE_LINE(&(self)->outline, __VA_ARGS__)

/* ---- Callbacks ---- */

static void print_step(text_writer *self, const trace_item *item)
{
    if (self->is_in_loop && kind_has(item->kind, TRAIT_ENDING)) {
        outline_leave_loop(&self->outline);
        PRINT_LINE(self, 0, STYLE_BOLD, "the loop is empty");
        self->is_in_loop = false;
    }
    outline_print_headings(&self->outline);
    g_autofree char *what = wording_of_item(item), *place = wording_of_place(item->at);
    outline_indent(&self->outline, STEP_INDENT);
    PAINT(self, STYLE_DIM, "#%" G_GUINT64_FORMAT " ", self->owed_step);
    PAINT(self, STYLE_YELLOW, "%s", what);
    if (place[0])
        PAINT(self, STYLE_DIM, " (%s)", place);
    if (item->by > 0 && item->is != CLASS_MAIN)
        PAINT(self, STYLE_DIM, " from #%" G_GUINT64_FORMAT, item->by);
    outline_end_line(&self->outline);
    self->owed_step = 0;
}

static void on_run(text_writer *self, const trace_event *event)
{
    self->step = self->owed_step = trace_count(event, "step");
    self->depth = self->shown_calls = 0;
    self->running_at = (trace_place){0};
    self->entered_us = event->time_us;
    g_array_set_size(self->shown_depths, 0);
    /* Built-in ticks and the two steps after the loop get a line only if they do something. */
    if (event->item->is_built_in && self->outline.first_quiet_step == 0)
        outline_print_headings(&self->outline);
    else if (!kind_has(event->item->kind, TRAIT_ENDING) && !event->item->is_built_in)
        print_step(self, event->item);
}

/* Begins a line about what the running callback, or else the loop, has done. */
static void begin_deed(text_writer *self, const trace_event *event)
{
    if (self->owed_step && event->running)
        print_step(self, event->running);
    if (!event->running)
        outline_print_headings(&self->outline);
    outline_indent(&self->outline,
                   event->running ? DEED_INDENT + 2 * MIN(self->shown_depths->len, MAX_DEPTH_SHOWN)
                                  : STEP_INDENT);
}

#define PRINT_DEED(self, event, ...) (begin_deed(self, event), PRINT_LINE(self, 0, __VA_ARGS__))

/* Whether the step's own line stands for this first call. */
static bool is_named_by(const trace_item *item, const trace_event *call)
{
    const char *name = trace_text(call, "name");
    bool is_given_to_it =
        item->is == CLASS_TICK || item->is == CLASS_MICROTASK || item->is == CLASS_TASK;
    if (item->is_built_in || item->kind == KIND_JOB)
        return false;
    if (!name[0] || trace_flag(call, "top"))
        return is_given_to_it || item->kind == KIND_SCRIPT;
    return g_str_equal(name, item->name);
}

static void print_call(text_writer *self, const trace_event *event)
{
    const char *name = trace_text(event, "name");
    bool is_resumed = trace_flag(event, "resumed");
    g_autofree char *place = wording_of_place(event->at);
    if (trace_flag(event, "top"))
        PRINT_DEED(self, event, STYLE_DIM, "%s the top level of %s",
                   is_resumed ? "resumes" : "runs", event->at.file ? event->at.file : "a file");
    else
        PRINT_DEED(self, event, STYLE_DIM, "%s %s%s (%s)", is_resumed ? "resumes" : "calls",
                   name[0] ? name : "a function", name[0] ? "()" : "", place);
}

static void on_call(text_writer *self, const trace_event *event)
{
    bool is_the_callback =
        self->depth++ == 0 && event->running && is_named_by(event->running, event);
    /* This leaves out the time that it takes to put probes into the script. */
    if (!self->running_at.file)
        self->entered_us = event->time_us;
    self->running_at = event->at;
    if (is_the_callback || self->shown_calls++ > MAX_CALLS_SHOWN)
        return;
    if (self->shown_calls > MAX_CALLS_SHOWN) {
        PRINT_DEED(self, event, STYLE_DIM, "(further calls are not shown)");
        return;
    }
    print_call(self, event);
    g_array_append_val(self->shown_depths, self->depth);
}

static void on_return(text_writer *self, const trace_event *event)
{
    (void)event;
    guint shown = self->shown_depths->len;
    if (shown > 0 && g_array_index(self->shown_depths, uint64_t, shown - 1) == self->depth)
        g_array_set_size(self->shown_depths, shown - 1);
    self->depth -= self->depth > 0;
}

static void on_done(text_writer *self, const trace_event *event)
{
    uint64_t duration_us = event->time_us - self->entered_us;
    g_array_set_size(self->shown_depths, 0);
    if (duration_us >= SLOW_CALLBACK_US)
        PRINT_DEED(self, event, STYLE_DIM, "took %" G_GUINT64_FORMAT " ms", duration_us / 1000);
    if (self->owed_step && event->running && event->running->is_built_in)
        outline_add_quiet_step(&self->outline, self->owed_step);
    self->owed_step = 0;
}

static void on_output(text_writer *self, const trace_event *event)
{
    const char *text = trace_text(event, "text"), *end = text + trace_text_size(event, "text");
    bool is_error = trace_count(event, "fd") == 2, is_piped = event->kind == TRACE_PIPED;
    while (text < end) {
        const char *stop = memchr(text, '\n', end - text);
        size_t size = (stop ? stop : end) - text;
        begin_deed(self, event);
        if (is_piped)
            PAINT(self, STYLE_DIM, "(redirected) ");
        PAINT(self, is_error ? STYLE_RED : STYLE_BOLD, is_error ? "! " : "| ");
        terminal_append_output(self->outline.line, self->outline.has_colour, text, size);
        outline_end_line(&self->outline);
        text = stop ? stop + 1 : end;
    }
}

/* ---- Items ---- */

static void print_item(text_writer *self, const trace_event *event, char sign, const char *news)
{
    g_autofree char *what = wording_of_placed_item(event->item);
    PRINT_DEED(self, event, STYLE_DIM, "%c %s%s", sign, what, news);
}

/* True if the event has been told with it. */
static bool print_new_item(text_writer *self, const trace_event *event)
{
    bool is_about_it = event->item && event->item->id == self->new_item_id;
    if (is_about_it && event->kind == TRACE_CHANGE && trace_flag(event, "ref") &&
        !trace_text(event, "detail")[0])
        return true;
    g_autofree char *what = g_steal_pointer(&self->new_item);
    bool is_queued = is_about_it && event->kind == TRACE_QUEUE && self->is_new_microtask;
    bool is_described = is_about_it && event->kind == TRACE_CHANGE && !event->item->detail[0] &&
                        trace_text(event, "detail")[0];
    if (is_described) {
        trace_item described = *event->item;
        described.detail = (char *)trace_text(event, "detail");
        g_free(what);
        what = wording_of_placed_item(&described);
    }
    PAINT(self, STYLE_DIM, "+ %s%s", what,
          self->is_new_microtask && !is_queued ? ", waiting for its promise" : "");
    outline_end_line(&self->outline);
    return is_queued || is_described;
}

static void on_make(text_writer *self, const trace_event *event)
{
    const trace_item *item = event->item;
    if (!event->running || item->is == CLASS_MAIN || (item->is_built_in && !item->at.file))
        return;
    if (item->is == CLASS_TASK || item->is == CLASS_TICK || item->detail[0]) {
        print_item(self, event, '+', item->is_beat ? ", the interval's next beat" : "");
        return;
    }
    begin_deed(self, event);
    self->new_item = wording_of_placed_item(item);
    self->new_item_id = item->id;
    self->is_new_microtask = item->is == CLASS_MICROTASK;
}

static void on_change(text_writer *self, const trace_event *event)
{
    const trace_item *item = event->item;
    const char *detail = trace_text(event, "detail");
    bool keeps_alive = trace_flag(event, "ref");
    if (detail[0] && !g_str_equal(detail, item->detail)) {
        g_autofree char *news = g_strconcat(": now ", detail, NULL);
        print_item(self, event, '~', news);
    } else if (item->keeps_alive && !keeps_alive && trace_flag(event, "active")) {
        print_item(self, event, '~', " no longer keeps the loop alive");
    } else if (!item->keeps_alive && keeps_alive && item->is == CLASS_TASK) {
        print_item(self, event, '~', " keeps the loop alive");
    }
}

static void on_queue(text_writer *self, const trace_event *event)
{
    if (!event->running || trace_flag(event, "late"))
        return;
    if (event->item->is == CLASS_MICROTASK)
        print_item(self, event, '>', " is queued");
    else if (event->item->is == CLASS_HANDLE && trace_term(event, "queue") == TRACE_QUEUE_CLOSE)
        print_item(self, event, '-', " is closing");
}

/* ---- The loop ---- */

static void on_turn(text_writer *self, const trace_event *event)
{
    outline_enter_turn(&self->outline, trace_count(event, "n"), event->time_us);
    self->is_in_loop = true;
    self->has_slept = false;
}

static void on_sleep(text_writer *self, const trace_event *event)
{
    uint64_t limit_ms = trace_count(event, "ms");
    /* A page has no turn for a wake that leads to nothing. */
    if (self->has_slept)
        return;
    bool is_browser = event->loop == TRACE_LOOP_BROWSER;
    size_t indent = is_browser ? 0 : STEP_INDENT;
    self->has_slept = is_browser;
    outline_print_headings(&self->outline);
    if (limit_ms == 0)
        PRINT_LINE(self, indent, STYLE_DIM, "sleeps until there is I/O");
    else
        PRINT_LINE(self, indent, STYLE_DIM,
                   "sleeps for %" G_GUINT64_FORMAT " ms at most, until %s is due", limit_ms,
                   is_browser ? "a task or a frame" : "a timer");
}

static void print_waiting(text_writer *self, const trace_item *item)
{
    g_autofree char *what = wording_of_placed_item(item);
    outline_indent(&self->outline, PHASE_INDENT);
    PAINT(self, STYLE_PLAIN, "still waiting: %s", what);
    if (item->queue[0])
        PAINT(self, STYLE_DIM, ", in the %s queue", item->queue);
    else if (!item->keeps_alive && item->is != CLASS_MICROTASK)
        PAINT(self, STYLE_DIM, ", which does not keep the loop alive");
    outline_end_line(&self->outline);
}

static void print_all_waiting(text_writer *self)
{
    g_autoptr(GList) items = trace_reader_items(self->all->reader);
    size_t count = 0;
    for (const GList *link = items; link; link = link->next) {
        const trace_item *item = link->data;
        bool is_idle_handle = item->is == CLASS_HANDLE && !item->keeps_alive;
        if (!is_idle_handle && count++ < MAX_WAITING_SHOWN)
            print_waiting(self, item);
    }
    if (count > MAX_WAITING_SHOWN)
        PRINT_LINE(self, PHASE_INDENT, STYLE_DIM, "and %zu more", count - MAX_WAITING_SHOWN);
}

static void print_running(text_writer *self, const trace_event *event)
{
    if (!event->running)
        return;
    g_autofree char *what = wording_of_placed_item(event->running);
    g_autofree char *place = wording_of_place(self->running_at);
    PRINT_LINE(self, PHASE_INDENT, STYLE_PLAIN, "still running: %s%s%s", what,
               place[0] ? ", last seen at " : "", place);
}

static void on_ending(text_writer *self, const trace_event *event)
{
    bool is_cut = event->kind == TRACE_CUT;
    /* A phase that was cut short may not have been empty. */
    if (is_cut)
        outline_print_headings(&self->outline);
    outline_leave_loop(&self->outline);
    g_autofree char *why = wording_of_ending(event);
    PAINT(self, is_cut ? STYLE_RED : STYLE_BOLD, is_cut ? "cut" : "exit");
    PAINT(self, STYLE_DIM, "  at %.1f ms", (double)event->time_us / 1000);
    PAINT(self, STYLE_PLAIN, ": %s", why);
    outline_end_line(&self->outline);
    print_running(self, event);
    print_all_waiting(self);
}

static void on_error(text_writer *self, const trace_event *event)
{
    g_autofree char *text = wording_of_error(event);
    PRINT_DEED(self, event, STYLE_RED, "%s%s", text,
               trace_flag(event, "handled") ? ", and the program goes on" : "");
}

static void on_header(text_writer *self, const trace_event *event)
{
    self->is_in_loop = true;
    PAINT(self, STYLE_BOLD, "start");
    PAINT(self, STYLE_DIM, "  on the %s loop", trace_text(event, "loop"));
    outline_end_line(&self->outline);
}

static void on_phase(text_writer *self, const trace_event *event)
{
    outline_enter_phase(&self->outline, trace_text(event, "name"));
}

static void on_line(text_writer *self, const trace_event *event)
{
    self->running_at = event->at;
}

static void on_end(text_writer *self, const trace_event *event)
{
    if (event->item->runs == 0 && event->item->is == CLASS_TASK)
        print_item(self, event, '-', " is cancelled");
}

static void on_departure(text_writer *self, const trace_event *event)
{
    PRINT_DEED(self, event, STYLE_RED, "schedule: %s", trace_text(event, "text"));
}

/* ---- Actors, messages and tests ---- */

static void on_actor(text_writer *self, const trace_event *event)
{
    g_autofree char *actor = wording_of_actor(event->actor);
    terminal_paint(self->outline.margin, self->outline.has_colour, STYLE_CYAN, "[%s] ", actor);
    self->is_in_loop = true;
    PAINT(self, STYLE_BOLD, "start");
    PAINT(self, STYLE_DIM, "  at %.1f ms", (double)event->time_us / 1000);
    PAINT(self, STYLE_PLAIN, ": %s", event->actor->name);
    if (trace_flag(event, "isRunner"))
        PAINT(self, STYLE_DIM, ", a runner, whose own work is left out");
    outline_end_line(&self->outline);
}

static void on_actor_end(text_writer *self, const trace_event *event)
{
    g_autofree char *why = wording_of_actor_end(event);
    outline_leave_loop(&self->outline);
    PAINT(self, STYLE_BOLD, "exit");
    PAINT(self, STYLE_DIM, "  at %.1f ms", (double)event->time_us / 1000);
    PAINT(self, STYLE_PLAIN, ": %s", why);
    outline_end_line(&self->outline);
    print_running(self, event);
}

static void on_send(text_writer *self, const trace_event *event)
{
    uint64_t message = trace_count(event, "message");
    g_autofree char *actor = wording_of_actor(event->actor);
    g_hash_table_insert(self->all->senders, GSIZE_TO_POINTER(message),
                        g_strdup_printf(" from #%" G_GUINT64_FORMAT " of %s", self->step, actor));
    PRINT_DEED(self, event, STYLE_DIM, "sends message %" G_GUINT64_FORMAT, message);
}

static void on_receive(text_writer *self, const trace_event *event)
{
    uint64_t message = trace_count(event, "message");
    const char *sender = g_hash_table_lookup(self->all->senders, GSIZE_TO_POINTER(message));
    PRINT_DEED(self, event, STYLE_DIM, "takes message %" G_GUINT64_FORMAT "%s", message,
               sender ? sender : "");
}

static void on_test(text_writer *self, const trace_event *event)
{
    g_autofree char *text = wording_of_test(event);
    bool has_failed = trace_term(event, "outcome") == TRACE_OUTCOME_FAILED;
    PRINT_LINE(self, 0, has_failed ? STYLE_RED : STYLE_BOLD, "%s", text);
}

static text_writer *writer_of(shared_text *all, trace_lane *actor)
{
    if (!actor->state) {
        text_writer *added = actor->state = g_new0(text_writer, 1);
        added->all = all;
        added->shown_depths = g_array_new(FALSE, FALSE, sizeof(uint64_t));
        outline_init(&added->outline, all->out, all->has_colour);
        g_ptr_array_add(all->writers, added);
    }
    return actor->state;
}

static void visit(void *data, const trace_event *event)
{
    static void (*const handlers[TRACE_UNKNOWN + 1])(text_writer *, const trace_event *) = {
        [TRACE_HEADER] = on_header, [TRACE_TURN] = on_turn,
        [TRACE_PHASE] = on_phase,   [TRACE_SLEEP] = on_sleep,
        [TRACE_MAKE] = on_make,     [TRACE_CHANGE] = on_change,
        [TRACE_QUEUE] = on_queue,   [TRACE_RUN] = on_run,
        [TRACE_DONE] = on_done,     [TRACE_END] = on_end,
        [TRACE_CALL] = on_call,     [TRACE_LINE] = on_line,
        [TRACE_RETURN] = on_return, [TRACE_OUTPUT] = on_output,
        [TRACE_ERROR] = on_error,   [TRACE_DEPARTURE] = on_departure,
        [TRACE_EXIT] = on_ending,   [TRACE_CUT] = on_ending,
        [TRACE_ACTOR] = on_actor,   [TRACE_ACTOR_END] = on_actor_end,
        [TRACE_SEND] = on_send,     [TRACE_RECEIVE] = on_receive,
        [TRACE_TEST] = on_test,     [TRACE_PIPED] = on_output,
    };
    text_writer *self = writer_of(data, event->actor);
    bool is_told = self->new_item && print_new_item(self, event);
    if (!is_told && handlers[event->kind])
        handlers[event->kind](self, event);
}

static void free_writer(void *data)
{
    text_writer *self = data;
    outline_clear(&self->outline);
    g_array_unref(self->shown_depths);
    g_free(self->new_item);
    g_free(self);
}

static void free_all(void *data)
{
    shared_text *all = data;
    g_ptr_array_unref(all->writers);
    g_hash_table_unref(all->senders);
    g_free(all);
}

trace_reader *trace_writer_of_text(FILE *out, bool has_colour)
{
    shared_text *all = g_new(shared_text, 1);
    *all = (shared_text){
        .out = out,
        .has_colour = has_colour,
        .writers = g_ptr_array_new_with_free_func(free_writer),
        .senders = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    return all->reader = trace_reader_new(visit, all, free_all);
}
