/* A trace in the Trace Event Format: for each actor a track for its loop and one for each pool
 * thread, and arrows. */
#include "trace/json_text.h"
#include "trace_writer.h"
#include "wording.h"

#include <inttypes.h>
#include <string.h>

enum { LOOP_TRACK = 1, TRACKS_PER_ACTOR = 2000, NS_PER_US = 1000 };

/* The slices of the loop's track nest in this order, and calls nest within the last. */
typedef enum { LEVEL_TURN, LEVEL_PHASE, LEVEL_STEP, LEVEL_COUNT } level;

/* Each is a process to the viewer, so that its pool threads and its heap stand with it. */
typedef struct {
    uint64_t pid, open_calls;
    bool is_open[LEVEL_COUNT];
} actor_tracks;

/* Where an arrow starts, on a loop's track. */
typedef struct {
    actor_tracks *actor;
    uint64_t time_ns;
} arrow_tail;

typedef struct {
    FILE *out;
    GPtrArray *actors;
    actor_tracks *actor; /* the present event's */
    GHashTable *sent;    /* an arrow_tail for each message */
    GString *quote;
    GHashTable *pool_tracks;
    bool has_events;
    uint64_t now_ns, arrow_count;
} perfetto_writer;

/* ---- Events ---- */

#define PUT(self, ...) (void)fprintf((self)->out, __VA_ARGS__)
#define MICROSECONDS "%" PRIu64 ".%03" PRIu64
#define IN_MICROSECONDS(ns) (ns) / NS_PER_US, (ns) % NS_PER_US

/* As a JSON string, which lasts until the next call. */
static const char *quoted(perfetto_writer *self, const char *text)
{
    json_append_string(g_string_truncate(self->quote, 0), text, strlen(text));
    return self->quote->str;
}

static void begin_at(perfetto_writer *self, const char *type, uint64_t track, uint64_t time_ns)
{
    PUT(self, "%s\n{\"ph\":\"%s\",\"pid\":%" PRIu64 ",\"tid\":%" PRIu64 ",\"ts\":" MICROSECONDS,
        self->has_events ? "," : "", type, self->actor->pid,
        track + (self->actor->pid - 1) * TRACKS_PER_ACTOR, IN_MICROSECONDS(time_ns));
    self->has_events = true;
}

/* No two share a time, so a viewer that sorts them keeps their order and nesting. */
static void begin(perfetto_writer *self, const char *type, const char *category, const char *name)
{
    begin_at(self, type, LOOP_TRACK, self->now_ns++);
    PUT(self, ",\"cat\":\"%s\",\"name\":%s", category, quoted(self, name));
}

static void send_name(perfetto_writer *self, const char *what, uint64_t track, const char *name)
{
    begin_at(self, "M", track, 0);
    PUT(self, ",\"name\":\"%s\",\"args\":{\"name\":%s}}", what, quoted(self, name));
}

static void send_instant(perfetto_writer *self, const char *category, const char *text)
{
    g_autofree char *name = g_strchomp(g_strdup(text));
    begin(self, "i", category, name);
    PUT(self, ",\"s\":\"t\"}");
}

/* To the slice that is open then. */
static void draw_arrow(perfetto_writer *self, const char *category, const char *name,
                       arrow_tail from, uint64_t track, uint64_t to_ns)
{
    actor_tracks *to = self->actor;
    self->arrow_count++;
    for (int is_head = 0; is_head <= 1; is_head++) {
        self->actor = is_head ? to : from.actor;
        begin_at(self, is_head ? "f" : "s", is_head ? track : LOOP_TRACK,
                 is_head ? to_ns : from.time_ns);
        PUT(self, ",\"cat\":\"%s\",\"name\":%s", category, quoted(self, name));
        PUT(self, ",\"id\":%" PRIu64 "%s}", self->arrow_count, is_head ? ",\"bp\":\"e\"" : "");
    }
}

/* From where the item was made, if that was within a callback. */
static void send_arrow(perfetto_writer *self, const trace_item *item, uint64_t track,
                       uint64_t to_ns)
{
    if (item->mark > 0)
        draw_arrow(self, "cause", item->kind_name, (arrow_tail){self->actor, item->mark}, track,
                   to_ns);
}

static void on_message(perfetto_writer *self, const trace_event *event)
{
    gpointer message = GSIZE_TO_POINTER(trace_count(event, "message"));
    const arrow_tail *from = g_hash_table_lookup(self->sent, message);
    arrow_tail here = {self->actor, self->now_ns++};
    if (event->kind == TRACE_SEND)
        g_hash_table_insert(self->sent, message, g_memdup2(&here, sizeof here));
    else if (from)
        draw_arrow(self, "message", "message", *from, LOOP_TRACK, here.time_ns);
}

/* ---- Slices ---- */

static void close_slice(perfetto_writer *self)
{
    begin_at(self, "E", LOOP_TRACK, self->now_ns++);
    PUT(self, "}");
}

static void close_from(perfetto_writer *self, level outermost)
{
    for (; self->actor->open_calls > 0; self->actor->open_calls--)
        close_slice(self);
    for (level each = outermost; each < LEVEL_COUNT; each++) {
        if (self->actor->is_open[each])
            close_slice(self);
        self->actor->is_open[each] = false;
    }
}

static void begin_slice(perfetto_writer *self, level at, const char *category, const char *name)
{
    close_from(self, at);
    self->actor->is_open[at] = true;
    begin(self, "B", category, name);
}

static void on_run(perfetto_writer *self, const trace_event *event)
{
    const trace_item *item = event->item;
    g_autofree char *name = wording_of_item(item), *place = wording_of_place(item->at);
    if (kind_has(item->kind, TRAIT_ENDING))
        close_from(self, LEVEL_TURN);
    begin_slice(self, LEVEL_STEP, "callback", name);
    PUT(self, ",\"args\":{\"step\":%" PRIu64 ",\"queue\":%s", trace_count(event, "step"),
        quoted(self, trace_text(event, "queue")));
    if (item->by > 0)
        PUT(self, ",\"made by step\":%" PRIu64, item->by);
    if (place[0])
        PUT(self, ",\"made at\":%s", quoted(self, place));
    PUT(self, "}}");
    send_arrow(self, item, LOOP_TRACK, self->now_ns++);
}

static void on_call(perfetto_writer *self, const trace_event *event)
{
    const char *name = trace_text(event, "name");
    g_autofree char *place = wording_of_place(event->at);
    self->actor->open_calls++;
    begin(self, "B", "call", name[0] ? name : "(anonymous)");
    PUT(self, ",\"args\":{\"at\":%s}}", quoted(self, place));
}

static void on_sleep(perfetto_writer *self, const trace_event *event)
{
    if (event->loop == TRACE_LOOP_BROWSER)
        close_from(self, LEVEL_TURN);
    begin_slice(self, LEVEL_STEP, "sleep", "sleep");
    PUT(self, ",\"args\":{\"until\":%s}}", quoted(self, trace_text(event, "why")));
}

static void on_work(perfetto_writer *self, const trace_event *event)
{
    uint64_t thread = trace_count(event, "thread"), track = LOOP_TRACK + 1 + thread;
    g_autofree char *track_name = g_strdup_printf("pool thread %" PRIu64, thread);
    if (g_hash_table_add(self->pool_tracks,
                         g_strdup_printf("%" PRIu64 " %" PRIu64, self->actor->pid, thread)))
        send_name(self, "thread_name", track, track_name);

    /* A request is reported as made only once it is described, by when it may have begun. */
    uint64_t start_ns = trace_count(event, "start") * NS_PER_US;
    uint64_t finish_ns = MAX(trace_count(event, "finish") * NS_PER_US, start_ns + 2);
    g_autofree char *name = wording_of_item(event->item);
    begin_at(self, "X", track, start_ns);
    PUT(self, ",\"dur\":" MICROSECONDS, IN_MICROSECONDS(finish_ns - start_ns));
    PUT(self, ",\"cat\":\"work\",\"name\":%s}", quoted(self, name));
    if (event->item->mark < start_ns)
        send_arrow(self, event->item, track, start_ns + 1);
}

static void on_header(perfetto_writer *self, const trace_event *event)
{
    g_autofree char *name = g_strdup_printf("rondo (%s)", trace_text(event, "loop"));
    PUT(self, "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[");
    send_name(self, "process_name", LOOP_TRACK, name);
    send_name(self, "thread_name", LOOP_TRACK, "event loop");
}

static void on_actor(perfetto_writer *self, const trace_event *event)
{
    g_autofree char *actor = wording_of_actor(event->actor);
    g_autofree char *name = g_strdup_printf("%s (%s)", actor, event->actor->name);
    send_name(self, "process_name", LOOP_TRACK, name);
    send_name(self, "thread_name", LOOP_TRACK, "event loop");
}

static void on_actor_end(perfetto_writer *self, const trace_event *event)
{
    g_autofree char *why = wording_of_actor_end(event), *text = g_strconcat("exit: ", why, NULL);
    close_from(self, LEVEL_TURN);
    send_instant(self, "exit", text);
}

static void on_ending(perfetto_writer *self, const trace_event *event)
{
    g_autofree char *why = wording_of_ending(event);
    g_autofree char *text = g_strconcat(trace_text(event, "e"), ": ", why, NULL);
    /* The first comes last. */
    for (guint i = self->actors->len; i-- > 0;) {
        self->actor = self->actors->pdata[i];
        close_from(self, LEVEL_TURN);
    }
    send_instant(self, trace_text(event, "e"), text);
    PUT(self, "\n]}\n");
}

static void on_happening(perfetto_writer *self, const trace_event *event)
{
    if (event->kind == TRACE_MAKE && event->running) {
        event->item->mark = self->now_ns++;
    } else if (event->kind == TRACE_OUTPUT || event->kind == TRACE_PIPED ||
               event->kind == TRACE_DEPARTURE) {
        send_instant(self, trace_text(event, "e"), trace_text(event, "text"));
    } else if (event->kind == TRACE_ERROR) {
        g_autofree char *text = wording_of_error(event);
        send_instant(self, "error", text);
    } else if (event->kind == TRACE_TEST) {
        g_autofree char *text = wording_of_test(event);
        send_instant(self, "test", text);
    } else if (event->kind == TRACE_HEAP) {
        begin(self, "C", "heap", "heap");
        PUT(self, ",\"args\":{\"bytes\":%" PRIu64 "}}", trace_count(event, "bytes"));
    }
}

static void visit(void *data, const trace_event *event)
{
    perfetto_writer *self = data;
    if (!(self->actor = event->actor->state)) {
        self->actor = event->actor->state = g_new0(actor_tracks, 1);
        g_ptr_array_add(self->actors, self->actor);
        self->actor->pid = self->actors->len;
    }
    self->now_ns = MAX(self->now_ns, event->time_us * NS_PER_US);
    switch (event->kind) {
    case TRACE_HEADER:
        on_header(self, event);
        break;
    case TRACE_TURN:
        begin_slice(self, LEVEL_TURN, "turn", "turn");
        PUT(self, ",\"args\":{\"n\":%" PRIu64 "}}", trace_count(event, "n"));
        break;
    case TRACE_PHASE:
        begin_slice(self, LEVEL_PHASE, "phase", trace_text(event, "name"));
        PUT(self, "}");
        break;
    case TRACE_SLEEP:
        on_sleep(self, event);
        break;
    case TRACE_RUN:
        on_run(self, event);
        break;
    case TRACE_WAKE:
    case TRACE_DONE:
        close_from(self, LEVEL_STEP);
        break;
    case TRACE_CALL:
        on_call(self, event);
        break;
    case TRACE_RETURN:
        if (self->actor->open_calls > 0)
            close_slice(self);
        self->actor->open_calls -= self->actor->open_calls > 0;
        break;
    case TRACE_WORK:
        on_work(self, event);
        break;
    case TRACE_ACTOR:
        on_actor(self, event);
        break;
    case TRACE_ACTOR_END:
        on_actor_end(self, event);
        break;
    case TRACE_SEND:
    case TRACE_RECEIVE:
        on_message(self, event);
        break;
    case TRACE_EXIT:
    case TRACE_CUT:
        on_ending(self, event);
        break;
    default:
        on_happening(self, event);
    }
}

static void free_writer(void *data)
{
    perfetto_writer *self = data;
    g_string_free(self->quote, TRUE);
    g_hash_table_unref(self->pool_tracks);
    g_hash_table_unref(self->sent);
    g_ptr_array_unref(self->actors);
    g_free(self);
}

trace_reader *trace_writer_of_perfetto(FILE *out)
{
    perfetto_writer *self = g_new(perfetto_writer, 1);
    *self = (perfetto_writer){
        .out = out,
        .quote = g_string_new(NULL),
        .pool_tracks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .actors = g_ptr_array_new_with_free_func(g_free),
        .sent = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .now_ns = 1,
    };
    return trace_reader_new(visit, self, free_writer);
}
