#include "event.h"

#include "json_text.h"
#include "runtime/ordering.h"

#include <string.h>

static struct {
    trace_channel *channel;
    GString *line;
    GHashTable *file_ids;
    uint64_t start_ns, last_us, count, limit;
    bool are_over;
} events;

void events_open(trace_channel *channel, uint64_t limit)
{
    events.channel = channel;
    events.limit = limit;
    events.line = g_string_new(NULL);
    events.file_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    events.start_ns = watch_now_ns();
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

/* Keys and kinds are short, so this beats a call of strlen and memcpy. */
static void append(const char *text)
{
    for (; *text; text++)
        g_string_append_c(events.line, *text);
}

static void append_start(const char *kind, uint64_t time_us)
{
    append("{\"t\":");
    json_append_count(events.line, time_us);
    append(",\"e\":\"");
    append(kind);
    append("\"");
}

static void append_key(const char *key)
{
    append(",\"");
    append(key);
    append("\":");
}

static void send_line(void)
{
    append("\n");
    if (!events.are_over)
        trace_channel_write(events.channel, events.line->str, events.line->len);
    g_string_truncate(events.line, 0);
}

void event_begin(const char *kind)
{
    events.last_us = events_time_us(watch_now_ns());
    append_start(kind, events.last_us);
}

void event_begin_inserted(const char *kind, uint64_t time_us)
{
    g_string_append_c(events.line, CHANNEL_INSERT);
    append_start(kind, time_us);
}

void event_count(const char *key, uint64_t count)
{
    append_key(key);
    json_append_count(events.line, count);
}

void event_flag(const char *key, bool flag)
{
    append_key(key);
    append(flag ? "true" : "false");
}

void event_null(const char *key)
{
    append_key(key);
    append("null");
}

void event_text(const char *key, const char *text, size_t size)
{
    append_key(key);
    json_append_string(events.line, text, size);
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
    append(",\"at\":[");
    json_append_count(events.line, at.file);
    append(",");
    json_append_count(events.line, at.line);
    append(",");
    json_append_count(events.line, at.column);
    append("]");
}

static void send_cut(void)
{
    g_autofree char *detail = g_strdup_printf("%" G_GUINT64_FORMAT " events", events.limit);
    event_begin("cut");
    event_word("why", "limit");
    event_word("detail", detail);
    append("}");
    send_line();
    event_send_close(UINT64_MAX);
    events_end();
    /* From here the program writes its own output, which must not overtake the trace's. */
    trace_channel_wait_until_read(events.channel);
}

void event_send(void)
{
    append("}");
    send_line();
    if (++events.count == events.limit && !events.are_over)
        send_cut();
}

void event_send_mark(void)
{
    g_string_append_c(events.line, CHANNEL_MARK);
    send_line();
}

void event_send_close(uint64_t mark)
{
    g_string_append_c(events.line, CHANNEL_CLOSE);
    json_append_count(events.line, mark);
    send_line();
}

int event_file_id(const char *path, const char *text, size_t size)
{
    gpointer known;
    bool is_known = g_hash_table_lookup_extended(events.file_ids, path, NULL, &known);
    if (is_known && !text)
        return GPOINTER_TO_INT(known);
    /* A file that is compiled again may have changed, so it counts as a new one. */
    static int file_count;
    g_hash_table_insert(events.file_ids, g_strdup(path), GINT_TO_POINTER(file_count));
    event_begin("file");
    event_count("id", file_count);
    event_word("path", path);
    if (text)
        event_text("text", text, size);
    event_send();
    return file_count++;
}

place event_place_of(const call_stack *stack)
{
    if (!stack)
        return (place){0};
    return (place){event_file_id(stack->own->file, NULL, 0), stack->own->line, 0};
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
