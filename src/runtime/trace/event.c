#include "event.h"

#include "json_text.h"
#include "runtime/ordering.h"

#include <string.h>

/* Keys and kinds are short words of ours, so this holds any field but a long text. */
enum { MAX_WORD_SIZE = 64, FIELD_ROOM = 256 };

static struct {
    trace_channel *channel;
    GString *line;
    GHashTable *file_ids;
    uint64_t start_ns, last_us, count, limit;
    char start[sizeof "{\"t\":" + JSON_MAX_COUNT_SIZE]; /* of an event at last_us */
    size_t start_size;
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

/* ---- A busy server makes millions of fields a second, so each checks for room only once. ---- */

static char *open_field(void)
{
    GString *line = events.line;
    size_t size = line->len;
    if (size + FIELD_ROOM >= line->allocated_len)
        g_string_truncate(g_string_set_size(line, size + FIELD_ROOM), size);
    return line->str + size;
}

static void close_field(const char *end)
{
    events.line->len = end - events.line->str;
}

static char *put(char *out, const char *word)
{
    while (*word)
        *out++ = *word++;
    return out;
}

static char *put_key(const char *key)
{
    return put(put(put(open_field(), ",\""), key), "\":");
}

static void put_kind(char *out, const char *kind)
{
    close_field(put(put(put(out, ",\"e\":\""), kind), "\""));
}

static void send_line(char *end)
{
    close_field(put(end, "\n"));
    if (!events.are_over)
        trace_channel_write(events.channel, events.line->str, events.line->len);
    events.line->len = 0;
}

void event_begin_alongside(const char *kind)
{
    char *out = open_field();
    memcpy(out, events.start, sizeof events.start);
    put_kind(out + events.start_size, kind);
}

void event_begin(const char *kind)
{
    uint64_t now_us = events_time_us(watch_now_ns());
    if (now_us != events.last_us || events.start_size == 0)
        events.start_size = json_put_count(put(events.start, "{\"t\":"), now_us) - events.start;
    events.last_us = now_us;
    event_begin_alongside(kind);
}

void event_begin_inserted(const char *kind, uint64_t time_us)
{
    char *out = open_field();
    *out++ = CHANNEL_INSERT;
    put_kind(json_put_count(put(out, "{\"t\":"), time_us), kind);
}

void event_count(const char *key, uint64_t count)
{
    close_field(json_put_count(put_key(key), count));
}

void event_flag(const char *key, bool flag)
{
    close_field(put(put_key(key), flag ? "true" : "false"));
}

void event_null(const char *key)
{
    close_field(put(put_key(key), "null"));
}

void event_text(const char *key, const char *text, size_t size)
{
    close_field(put_key(key));
    json_append_string(events.line, text, size);
}

void event_word(const char *key, const char *text)
{
    if (!text)
        return;
    const char *end = json_put_plain_string(put_key(key), text, MAX_WORD_SIZE);
    if (end)
        close_field(end);
    else
        event_text(key, text, strlen(text));
}

void event_place(place at)
{
    if (at.line == 0)
        return;
    char *out = json_put_count(put(put_key("at"), "["), at.file);
    out = json_put_count(put(out, ","), at.line);
    close_field(put(json_put_count(put(out, ","), at.column), "]"));
}

static void send_cut(void)
{
    g_autofree char *detail = g_strdup_printf("%" G_GUINT64_FORMAT " events", events.limit);
    event_begin("cut");
    event_word("why", "limit");
    event_word("detail", detail);
    send_line(put(open_field(), "}"));
    event_send_close(UINT64_MAX);
    events_end();
    /* From here the program writes its own output, which must not overtake the trace's. */
    trace_channel_wait_until_read(events.channel);
}

void event_send(void)
{
    send_line(put(open_field(), "}"));
    if (++events.count == events.limit && !events.are_over)
        send_cut();
}

void event_send_mark(void)
{
    send_line(put(open_field(), (char[]){CHANNEL_MARK, 0}));
}

void event_send_close(uint64_t mark)
{
    send_line(json_put_count(put(open_field(), (char[]){CHANNEL_CLOSE, 0}), mark));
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
