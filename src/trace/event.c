#include "event.h"

#include "runtime/ordering.h"

#include <string.h>

/* More than the fields of any event take, texts aside. */
enum { FIELDS_ROOM = 1024 };

_Thread_local char *event_end;

static _Thread_local struct {
    trace_channel *channel;
    trace_facts *facts;
    uint32_t actor;
    int file_count;
    GString *line;
    GHashTable *file_ids;
    uint64_t start_ns, last_us;
    char start[sizeof "{\"t\":" + JSON_MAX_COUNT_SIZE]; /* of an event at last_us */
    size_t start_size;
    bool are_over;
} events;

void events_open(trace_channel *channel, uint32_t actor, uint64_t start_ns)
{
    events.channel = channel;
    events.facts = trace_channel_facts(channel);
    events.actor = actor;
    events.line = g_string_sized_new(FIELDS_ROOM);
    events.file_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    events.start_ns = start_ns;
}

void events_close(void)
{
    events_end();
    g_string_free(events.line, TRUE);
    g_hash_table_unref(events.file_ids);
}

bool events_are_over(void)
{
    return events.are_over;
}

void events_end(void)
{
    events.are_over = true;
}

uint64_t events_time_us(uint64_t time_ns)
{
    return time_ns > events.start_ns ? (time_ns - events.start_ns) / 1000 : 0;
}

uint64_t events_last_us(void)
{
    return events.last_us;
}

#define PUT(literal) event_put(literal, sizeof(literal) - 1)

/* From here the program writes its own output, which must not overtake the trace's. */
static void step_aside(void)
{
    events_end();
    trace_channel_wait_until_read(events.channel);
}

static void send_line(void)
{
    PUT("\n");
    if (!events.are_over && !trace_channel_write(events.channel, events.actor, events.line->str,
                                                 event_end - events.line->str))
        step_aside();
}

static void begin_line(char first)
{
    event_end = events.line->str;
    event_put(&first, 1);
}

void event_begin_alongside(const char *kind)
{
    memcpy(events.line->str, events.start, sizeof events.start);
    event_end = events.line->str + events.start_size;
    event_term("e", kind);
}

void event_begin(const char *kind)
{
    uint64_t now_us = events_time_us(steer_now_ns());
    if (now_us != events.last_us || events.start_size == 0)
        events.start_size = json_put_count(stpcpy(events.start, "{\"t\":"), now_us) - events.start;
    events.last_us = now_us;
    event_begin_alongside(kind);
}

void event_begin_noted(channel_note note, const char *kind)
{
    const char prefix[] = {CHANNEL_NOTE, (char)note};
    event_begin(kind);
    memmove(events.line->str + sizeof prefix, events.line->str, event_end - events.line->str);
    memcpy(events.line->str, prefix, sizeof prefix);
    event_end += sizeof prefix;
}

void event_begin_inserted(const char *kind, uint64_t time_us)
{
    begin_line(CHANNEL_INSERT);
    PUT("{\"t\":");
    event_end = json_put_count(event_end, time_us);
    event_term("e", kind);
}

void event_string(const char *text, size_t size)
{
    GString *line = events.line;
    line->len = event_end - line->str;
    json_append_string(line, text, size);
    size_t used = line->len;
    event_end = g_string_set_size(line, used + FIELDS_ROOM)->str + used;
}

void event_text(const char *key, const char *text, size_t size)
{
    event_key(key);
    event_string(text, size);
}

void event_word(const char *key, const char *text)
{
    if (text)
        event_text(key, text, strlen(text));
}

void event_place(place at)
{
    if (at.line == 0)
        return;
    PUT(",\"at\":[");
    event_end = json_put_count(event_end, at.file);
    PUT(",");
    event_end = json_put_count(event_end, at.line);
    PUT(",");
    event_end = json_put_count(event_end, at.column);
    PUT("]");
}

static void send_cut(void)
{
    g_autofree char *detail =
        g_strdup_printf("%" G_GUINT64_FORMAT " events", events.facts->settings.event_limit);
    event_begin_noted(NOTE_LIMIT, "cut");
    event_word("why", "limit");
    event_word("detail", detail);
    PUT("}");
    send_line();
    step_aside();
}

bool event_send(void)
{
    PUT("}");
    send_line();
    if (events.are_over)
        return false;
    if (++events.facts->event_count == events.facts->settings.event_limit)
        send_cut();
    return true;
}

void event_send_mark(void)
{
    begin_line(CHANNEL_MARK);
    send_line();
}

void event_send_close(uint64_t mark)
{
    begin_line(CHANNEL_CLOSE);
    event_end = json_put_count(event_end, mark);
    send_line();
}

void event_send_pid(channel_note note, int pid)
{
    begin_line(CHANNEL_NOTE);
    *event_end++ = (char)note;
    event_end = json_put_count(event_end, pid);
    send_line();
}

int event_file_id(const char *path, const char *text, size_t size)
{
    gpointer known;
    bool is_known = g_hash_table_lookup_extended(events.file_ids, path, NULL, &known);
    if (is_known && !text)
        return GPOINTER_TO_INT(known);
    /* A file that is compiled again may have changed, so it counts as a new one. */
    g_hash_table_insert(events.file_ids, g_strdup(path), GINT_TO_POINTER(events.file_count));
    event_begin("file");
    event_count("id", events.file_count);
    event_word("path", path);
    if (text)
        event_text("text", text, size);
    event_send();
    return events.file_count++;
}

place event_place_of(const call_stack *stack)
{
    if (!stack)
        return (place){0};
    return (place){event_file_id(stack->own->file, NULL, 0), stack->own->line, stack->own->column};
}

const char *event_queue_name(int queue)
{
    static const char *const names[] = {
        [RONDO_PHASE_TIMERS] = "timers", [RONDO_PHASE_PENDING] = "pending",
        [RONDO_PHASE_IDLE] = "idle",     [RONDO_PHASE_PREPARE] = "prepare",
        [RONDO_PHASE_POLL] = "poll",     [RONDO_PHASE_CHECK] = "check",
        [RONDO_PHASE_CLOSE] = "close",   [QUEUE_MAIN] = "main",
        [QUEUE_TICKS] = "ticks",         [QUEUE_MICROTASKS] = "microtasks",
        [QUEUE_TASKS] = "tasks",         [QUEUE_FRAMES] = "frames",
    };
    /* To a page, whatever else the loop calls back is a task. */
    bool is_task = queue < QUEUE_MAIN && queue != QUEUE_IDLE && runtime_ordering()->page;
    return names[is_task ? QUEUE_TASKS : queue];
}
