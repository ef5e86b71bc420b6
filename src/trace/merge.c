#include "merge.h"

#include "json_text.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Events wait behind an open place until the microtasks before it have run, within this. */
    MAX_HELD_LINES = 200000,
    /* For an actor that is within a line as the trace ends. It may have been stopped there. */
    SHUT_PAUSE_US = 1000,
    MAX_SHUT_PAUSES = 2000,
};

#define EVENT_START "{\"t\":"

typedef struct {
    uint32_t actor;
    int pid;
    bool has_ended;
    GQueue places; /* its links in `held` */
    uint64_t released, closed;
} lane;

typedef struct {
    lane *of;
    size_t size; /* 0 for a place */
    char text[];
} held_line;

struct trace_merge {
    trace_channel *channel;
    trace_sink sink;
    GString *partial, *rewritten;
    GQueue held;          /* the first is a place */
    GHashTable *lanes;    /* by actor */
    GPtrArray *living;    /* the lanes of all but the first that have not ended, oldest first */
    GHashTable *messages; /* their numbers, by key */
    lane *first, *writer;
    uint64_t last_us, message_count;
    bool has_ended, has_met_limit, is_refused;
};

/* ---- Putting events in order ---- */

/* An actor reads the clock a moment before it writes, so the times of two may cross. */
static void hand_over(trace_merge *self, const lane *of, const char *line, size_t size)
{
    const char *rest = line + strlen(EVENT_START);
    uint64_t time_us = 0;
    for (; g_ascii_isdigit(*rest); rest++)
        time_us = time_us * 10 + (*rest - '0');
    if (of->actor > 0 || time_us < self->last_us) {
        char start[sizeof EVENT_START ",\"actor\":" + 2 * JSON_MAX_COUNT_SIZE];
        char *end = json_put_count(stpcpy(start, EVENT_START), MAX(time_us, self->last_us));
        if (of->actor > 0)
            end = json_put_count(stpcpy(end, ",\"actor\":"), of->actor);
        g_string_append_len(g_string_truncate(self->rewritten, 0), start, end - start);
        g_string_append_len(self->rewritten, rest, line + size - rest);
        line = self->rewritten->str;
        size = self->rewritten->len;
    }
    self->last_us = MAX(time_us, self->last_us);
    if (!self->is_refused)
        self->is_refused = !self->sink.on_line(self->sink.data, line, size);
}

static held_line *hold(lane *of, const char *line, size_t size)
{
    held_line *held = g_malloc(sizeof *held + size);
    held->of = of;
    held->size = size;
    memcpy(held->text, line, size);
    return held;
}

static void release_up_to(trace_merge *self, lane *of, uint64_t mark)
{
    for (; of->places.length > 0 && of->released < mark; of->released++) {
        GList *link = g_queue_pop_head(&of->places);
        g_free(link->data);
        g_queue_delete_link(&self->held, link);
    }
    for (held_line *next; (next = g_queue_peek_head(&self->held)) && next->size > 0;) {
        hand_over(self, next->of, next->text, next->size);
        g_free(g_queue_pop_head(&self->held));
    }
}

static void release_down_to(trace_merge *self, size_t count)
{
    while (self->held.length > count)
        release_up_to(self, ((held_line *)g_queue_peek_head(&self->held))->of, UINT64_MAX);
}

static void add_event(trace_merge *self, lane *of, const char *line, size_t size)
{
    if (self->held.length == 0)
        hand_over(self, of, line, size);
    else
        g_queue_push_tail(&self->held, hold(of, line, size));
    release_down_to(self, MAX_HELD_LINES);
}

static void insert_event(trace_merge *self, lane *of, const char *line, size_t size)
{
    GList *place = g_queue_peek_head(&of->places);
    if (!place)
        add_event(self, of, line, size);
    else if (place == self->held.head)
        hand_over(self, of, line, size);
    else
        g_queue_insert_before(&self->held, place, hold(of, line, size));
}

/* Its place has been passed, so it goes here, at this time, and says so. */
static void insert_late(trace_merge *self, lane *of, const char *line, size_t size)
{
    const char *fields = memchr(line, ',', size);
    bool needs_flag = g_strstr_len(line, (gssize)size, ",\"e\":\"queue\"") &&
                      !g_strstr_len(line, (gssize)size, "\"late\"");
    g_autofree char *moved =
        g_strdup_printf(EVENT_START "0%.*s%s}", (int)(line + size - 1 - fields), fields,
                        needs_flag ? ",\"late\":true" : "");
    insert_event(self, of, moved, strlen(moved));
}

/* ---- Actors and messages ---- */

static lane *lane_of(trace_merge *self, uint32_t actor)
{
    lane *found = g_hash_table_lookup(self->lanes, GUINT_TO_POINTER(actor));
    if (!found) {
        found = g_new0(lane, 1);
        found->actor = actor;
        g_hash_table_insert(self->lanes, GUINT_TO_POINTER(actor), found);
    }
    return found;
}

/* With no line, its status is unknown. */
static void end_lane(trace_merge *self, lane *of, const char *line, size_t size)
{
    static const char silent_end[] = EVENT_START "0,\"e\":\"actor-end\"}";
    of->has_ended = true;
    g_ptr_array_remove(self->living, of);
    release_up_to(self, of, UINT64_MAX);
    add_event(self, of, line ? line : silent_end, line ? size : strlen(silent_end));
}

/* The oldest actor of a process is its main thread, with which its workers end. */
static void end_process(trace_merge *self, int pid, const lane *but)
{
    for (guint i = self->living->len; i-- > 0;) {
        lane *each = self->living->pdata[i];
        if (each->pid == pid && each != but)
            end_lane(self, each, NULL, 0);
    }
}

static bool is_process(const trace_merge *self, const lane *of)
{
    for (guint i = 0; of->pid != self->first->pid && i < self->living->len; i++)
        if (((lane *)self->living->pdata[i])->pid == of->pid)
            return self->living->pdata[i] == of;
    return false;
}

/* One whose sending is not in the trace is left out. */
static void add_message(trace_merge *self, bool is_sent, const char *line, size_t size)
{
    const char *digits = (const char *)memrchr(line, ':', size) + 1;
    gpointer key = GSIZE_TO_POINTER(strtoull(digits, NULL, 10));
    if (is_sent)
        g_hash_table_insert(self->messages, key, GSIZE_TO_POINTER(++self->message_count));
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(self->messages, key));
    if (number == 0)
        return;
    g_autofree char *numbered = g_strdup_printf("%.*s%zu}", (int)(digits - line), line, number);
    add_event(self, self->writer, numbered, strlen(numbered));
}

static void take_note(trace_merge *self, channel_note note, const char *rest, size_t size)
{
    lane *writer = self->writer;
    switch (note) {
    case NOTE_ACTOR:
        self->writer = lane_of(self, (uint32_t)strtoul(rest, NULL, 10));
        break;
    case NOTE_PID:
        writer->pid = (int)strtol(rest, NULL, 10);
        if (writer != self->first)
            g_ptr_array_add(self->living, writer);
        break;
    case NOTE_GONE:
        end_process(self, (int)strtol(rest, NULL, 10), NULL);
        break;
    case NOTE_SEND:
    case NOTE_RECEIVE:
        add_message(self, note == NOTE_SEND, rest, size);
        break;
    case NOTE_END:
        if (is_process(self, writer))
            end_process(self, writer->pid, writer);
        end_lane(self, writer, rest, size);
        break;
    case NOTE_EXIT:
    case NOTE_LIMIT:
        if (note == NOTE_EXIT)
            end_process(self, writer->pid, NULL);
        release_down_to(self, 0);
        if (note == NOTE_LIMIT && self->sink.on_limit)
            self->sink.on_limit(trace_channel_facts(self->channel)->settings.event_limit);
        hand_over(self, self->first, rest, size);
        self->has_ended = true;
        self->has_met_limit = note == NOTE_LIMIT;
        break;
    }
}

/* ---- Reading ---- */

/* `line` has a NUL or a line break after it. */
static void take_line(trace_merge *self, const char *line, size_t size)
{
    lane *of = self->writer;
    /* A worker may write on for a moment after its process has said its last. */
    bool is_heard = !of->has_ended || (line[0] == CHANNEL_NOTE && line[1] == NOTE_ACTOR) ||
                    (line[0] == CHANNEL_NOTE && line[1] == NOTE_LIMIT);
    if (size == 0 || line[size - 1] == CHANNEL_NOTE || !is_heard || self->has_ended)
        return;
    if (line[0] == CHANNEL_MARK) {
        g_queue_push_tail(&self->held, hold(of, line, 0));
        g_queue_push_tail(&of->places, self->held.tail);
    } else if (line[0] == CHANNEL_CLOSE) {
        release_up_to(self, of, of->closed = strtoull(line + 1, NULL, 10));
    } else if (line[0] == CHANNEL_NOTE) {
        take_note(self, (channel_note)line[1], line + 2, size - 2);
    } else if (line[0] != CHANNEL_INSERT) {
        add_event(self, of, line, size);
    } else {
        (of->released == of->closed ? insert_event : insert_late)(self, of, line + 1, size - 1);
    }
}

/* Hands over whole events that need no sorting, except the last, which gives the time. */
static const char *hand_over_at_once(trace_merge *self, const char *bytes, const char *end)
{
    size_t size = end - bytes;
    const char *last_end = memrchr(bytes, '\n', size);
    const char *stop = last_end ? memrchr(bytes, '\n', last_end - bytes) : NULL;
    if (!stop || self->held.length > 0 || self->is_refused || g_hash_table_size(self->lanes) > 1)
        return bytes;
    for (int control = CHANNEL_MARK; control <= CHANNEL_NOTE; control++)
        if (memchr(bytes, control, size))
            return bytes;
    self->is_refused = !self->sink.on_lines(self->sink.data, bytes, stop + 1 - bytes);
    return stop + 1;
}

static void pause_sink(const trace_merge *self)
{
    if (self->sink.on_pause)
        self->sink.on_pause(self->sink.data);
}

static size_t read_some(trace_merge *self)
{
    size_t size;
    const char *bytes = trace_channel_peek(self->channel, &size), *end = bytes + size;
    const char *stop = memchr(bytes, '\n', size);
    if (stop) {
        g_string_append_len(self->partial, bytes, stop - bytes);
        take_line(self, self->partial->str, self->partial->len);
        g_string_truncate(self->partial, 0);
        bytes = self->sink.on_lines ? hand_over_at_once(self, stop + 1, end) : stop + 1;
    }
    for (; (stop = memchr(bytes, '\n', end - bytes)); bytes = stop + 1)
        take_line(self, bytes, stop - bytes);
    g_string_append_len(self->partial, bytes, end - bytes);
    if (size > 0)
        pause_sink(self);
    trace_channel_consume(self->channel, size);
    return size;
}

/* One that was killed says nothing, and its parent may be a shell. 0 if there is none. */
static int find_gone(const trace_merge *self)
{
    for (guint i = 0; i < self->living->len; i++) {
        int pid = ((lane *)self->living->pdata[i])->pid;
        if (kill(pid, 0) != 0 && errno == ESRCH)
            return pid;
    }
    return 0;
}

size_t trace_merge_read(trace_merge *self)
{
    int gone = self->has_ended ? 0 : find_gone(self);
    size_t size = read_some(self);
    if (!gone)
        return size;
    /* What it wrote may lie on both sides of the ring's end. */
    size += read_some(self);
    if (!self->has_ended)
        end_process(self, gone, NULL);
    return size;
}

void trace_merge_release(trace_merge *self)
{
    if (self->held.length == 0)
        return;
    release_down_to(self, 0);
    pause_sink(self);
}

bool trace_merge_finish(trace_merge *self)
{
    for (int i = 0; !trace_channel_shut(self->channel) && i < MAX_SHUT_PAUSES; i++)
        if (read_some(self) == 0)
            g_usleep(SHUT_PAUSE_US);
    while (read_some(self) > 0)
        continue;
    trace_merge_release(self);
    return self->has_ended;
}

void trace_merge_cut(trace_merge *self, const char *line, size_t size)
{
    hand_over(self, self->first, line, size);
    pause_sink(self);
}

bool trace_merge_has_met_limit(const trace_merge *self)
{
    return self->has_met_limit;
}

bool trace_merge_is_refused(const trace_merge *self)
{
    return self->is_refused;
}

void trace_merge_kill_all(const trace_merge *self)
{
    /* Past the last event nothing says who has ended, and a pid may be another's by now. */
    for (guint i = 0; !self->has_ended && i < self->living->len; i++)
        if (is_process(self, self->living->pdata[i]))
            kill(((lane *)self->living->pdata[i])->pid, SIGKILL);
}

trace_merge *trace_merge_new(trace_channel *channel, trace_sink sink)
{
    trace_merge *self = g_new(trace_merge, 1);
    *self = (trace_merge){
        .channel = channel,
        .sink = sink,
        .partial = g_string_new(NULL),
        .rewritten = g_string_new(NULL),
        .lanes = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .living = g_ptr_array_new(),
        .messages = g_hash_table_new(NULL, NULL),
    };
    self->first = self->writer = lane_of(self, 0);
    return self;
}

void trace_merge_free(trace_merge *self)
{
    release_down_to(self, 0);
    g_string_free(self->partial, TRUE);
    g_string_free(self->rewritten, TRUE);
    g_hash_table_unref(self->lanes);
    g_ptr_array_unref(self->living);
    g_hash_table_unref(self->messages);
    g_free(self);
}
