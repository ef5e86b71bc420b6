#include "trace_reader.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define FOREIGN "is not a rondo trace (`rondo trace -o NAME.jsonl FILE` makes one)"

/* More than any run reaches, and small enough to be counted in nanoseconds. */
static const double max_count = 0x1p53;

struct trace_reader {
    trace_visitor *visit;
    void *data;
    GHashTable *items;       /* by id */
    GHashTable *file_names;  /* by id */
    GHashTable *short_names; /* to the path that each stands for */
    GStringChunk *names;
    char *folder, *problem;
    trace_item *running;
    uint64_t line_number, time_us;
    bool has_header, has_ended, is_unparsed;
};

/* Each kind of event, with the numbers and the strings that it must have. */
static const struct {
    const char *name, *counts[4], *texts[2];
    bool is_about_item;
} kinds[TRACE_UNKNOWN + 1] = {
    [TRACE_FILE] = {"file", {"id"}, {"path"}, false},
    [TRACE_TURN] = {"turn", {"n"}, {0}, false},
    [TRACE_PHASE] = {"phase", {0}, {"name"}, false},
    [TRACE_SLEEP] = {"sleep", {0}, {"why"}, false},
    [TRACE_WAKE] = {"wake", {"events"}, {0}, false},
    [TRACE_MAKE] = {"make", {"id"}, {"kind", "is"}, false},
    [TRACE_CHANGE] = {"change", {"id"}, {0}, true},
    [TRACE_QUEUE] = {"queue", {"id"}, {"queue"}, true},
    [TRACE_UNQUEUE] = {"unqueue", {"id"}, {0}, true},
    [TRACE_RUN] = {"run", {"id", "step"}, {"queue"}, true},
    [TRACE_DONE] = {"done", {"us"}, {0}, false},
    [TRACE_END] = {"end", {"id"}, {0}, true},
    [TRACE_WORK] = {"work", {"id", "thread", "start", "finish"}, {0}, true},
    [TRACE_CALL] = {"call", {0}, {"name"}, false},
    [TRACE_LINE] = {"line", {0}, {0}, false},
    [TRACE_RETURN] = {"return", {0}, {0}, false},
    [TRACE_SKIP] = {"skip", {0}, {0}, false},
    [TRACE_OUTPUT] = {"output", {"fd"}, {"text"}, false},
    [TRACE_ERROR] = {"error", {0}, {"origin", "message"}, false},
    [TRACE_DEPARTURE] = {"departure", {0}, {"text"}, false},
    [TRACE_HEAP] = {"heap", {"bytes"}, {0}, false},
    [TRACE_EXIT] = {"exit", {"status"}, {"why"}, false},
    [TRACE_CUT] = {"cut", {0}, {"why"}, false},
};

/* ---- Fields ---- */

static bool is_count(const json_t *value)
{
    return json_is_number(value) && json_number_value(value) >= 0 &&
           json_number_value(value) <= max_count;
}

static uint64_t count_of(const json_t *value)
{
    return is_count(value) ? (uint64_t)json_number_value(value) : 0;
}

const char *trace_text(const trace_event *event, const char *key)
{
    const char *text = json_string_value(json_object_get(event->fields, key));
    return text ? text : "";
}

size_t trace_text_size(const trace_event *event, const char *key)
{
    return json_string_length(json_object_get(event->fields, key));
}

uint64_t trace_count(const trace_event *event, const char *key)
{
    return count_of(json_object_get(event->fields, key));
}

bool trace_flag(const trace_event *event, const char *key)
{
    return json_is_true(json_object_get(event->fields, key));
}

/* ---- Items and files ---- */

static void clear_item(gpointer data)
{
    trace_item *item = data;
    g_free(item->kind);
    g_free(item->is);
    g_free(item->name);
    g_free(item->detail);
    g_free(item->queue);
}

static void release_item(gpointer item)
{
    g_rc_box_release_full(item, clear_item);
}

static trace_item *add_item(trace_reader *self, const trace_event *event)
{
    trace_item *item = g_rc_box_new(trace_item);
    *item = (trace_item){
        .id = trace_count(event, "id"),
        .by = trace_count(event, "by"),
        .kind = g_strdup(trace_text(event, "kind")),
        .is = g_strdup(trace_text(event, "is")),
        .name = g_strdup(trace_text(event, "name")),
        .detail = g_strdup(trace_text(event, "detail")),
        .queue = g_strdup(""),
        .at = event->at,
        .keeps_alive = trace_flag(event, "ref"),
        .is_built_in = trace_flag(event, "builtin"),
    };
    g_hash_table_replace(self->items, &item->id, item);
    return item;
}

bool trace_item_repeats(const trace_item *made, const trace_item *running)
{
    return g_str_equal(made->kind, "timer") && g_str_equal(running->kind, "timer") &&
           made->at.file == running->at.file && made->at.line == running->at.line;
}

static void set_text(char **field, const char *text)
{
    g_free(*field);
    *field = g_strdup(text);
}

/* From the working folder if it is under that, or else its last part if no other file has that. */
static char *short_name_of(trace_reader *self, const char *path)
{
    size_t size = strlen(self->folder);
    char *kept = g_string_chunk_insert_const(self->names, path), *slash = strrchr(kept, '/');
    char *name = g_str_has_prefix(kept, self->folder) && kept[size] == '/' ? kept + size + 1
                 : slash && slash[1]                                       ? slash + 1
                                                                           : kept;
    const char *owner = g_hash_table_lookup(self->short_names, name);
    if (owner && owner != kept)
        return kept;
    g_hash_table_insert(self->short_names, name, kept);
    return name;
}

static void add_file(trace_reader *self, const trace_event *event)
{
    uint64_t id = trace_count(event, "id");
    g_hash_table_replace(self->file_names, g_memdup2(&id, sizeof id),
                         short_name_of(self, trace_text(event, "path")));
}

static gint by_id(gconstpointer a, gconstpointer b)
{
    return ((const trace_item *)a)->id < ((const trace_item *)b)->id ? -1 : 1;
}

GList *trace_reader_items(const trace_reader *self)
{
    return g_list_sort(g_hash_table_get_values(self->items), by_id);
}

/* ---- Checking a line ---- */

G_GNUC_PRINTF(2, 3) static bool refuse(trace_reader *self, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    g_free(self->problem);
    self->problem = g_strdup_vprintf(format, list);
    va_end(list);
    return false;
}

#define DAMAGED(self, format, ...)                                                                 \
    refuse(self, "is damaged at line %" G_GUINT64_FORMAT ": " format, (self)->line_number,         \
           ##__VA_ARGS__)

static bool check_header(trace_reader *self, const trace_event *event)
{
    uint64_t version = trace_count(event, "version");
    if (!g_str_equal(trace_text(event, "format"), "rondo-trace"))
        return refuse(self, FOREIGN);
    if (version == 0)
        return DAMAGED(self, "its header has no version");
    if (version > TRACE_VERSION)
        return refuse(self,
                      "is a trace of version %" G_GUINT64_FORMAT
                      ", from a newer rondo; this one reads version %d, so update it",
                      version, TRACE_VERSION);
    return self->has_header = true;
}

static bool check_fields(trace_reader *self, const trace_event *event)
{
    const char *name = kinds[event->kind].name;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds->counts); i++) {
        const char *key = kinds[event->kind].counts[i];
        if (key && !is_count(json_object_get(event->fields, key)))
            return DAMAGED(self, "`%s` needs a number in `%s`", name, key);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(kinds->texts); i++) {
        const char *key = kinds[event->kind].texts[i];
        if (key && !json_is_string(json_object_get(event->fields, key)))
            return DAMAGED(self, "`%s` needs a string in `%s`", name, key);
    }
    return true;
}

static bool find_place(trace_reader *self, trace_event *event)
{
    const json_t *at = json_object_get(event->fields, "at");
    if (!at)
        return true;
    uint64_t file = count_of(json_array_get(at, 0));
    event->at = (trace_place){g_hash_table_lookup(self->file_names, &file),
                              count_of(json_array_get(at, 1)), count_of(json_array_get(at, 2))};
    return (event->at.file && is_count(json_array_get(at, 0)) && is_count(json_array_get(at, 1))) ||
           DAMAGED(self, "`at` is no place in a file that the trace has named");
}

static bool check_event(trace_reader *self, trace_event *event)
{
    const char *name = trace_text(event, "e");
    if (self->has_ended)
        return DAMAGED(self, "the trace has ended before it");
    if (!name[0] || !is_count(json_object_get(event->fields, "t")))
        return DAMAGED(self, "an event needs its kind in `e` and its time in `t`");
    event->time_us = MAX(trace_count(event, "t"), self->time_us);
    event->kind = TRACE_FILE;
    while (event->kind < TRACE_UNKNOWN && !g_str_equal(kinds[event->kind].name, name))
        event->kind++;
    if (event->kind == TRACE_UNKNOWN)
        return true;
    if (!check_fields(self, event) || !find_place(self, event))
        return false;
    uint64_t id = trace_count(event, "id");
    return !kinds[event->kind].is_about_item ||
           (event->item = g_hash_table_lookup(self->items, &id)) ||
           DAMAGED(self, "item %" G_GUINT64_FORMAT " was never made, or has ended", id);
}

/* ---- Following a line ---- */

static void apply_before_visit(trace_reader *self, trace_event *event)
{
    self->time_us = event->time_us;
    if (event->kind == TRACE_FILE) {
        add_file(self, event);
    } else if (event->kind == TRACE_MAKE) {
        event->item = add_item(self, event);
    } else if (event->kind == TRACE_RUN) {
        g_clear_pointer(&self->running, release_item);
        self->running = g_rc_box_acquire(event->item);
    }
    event->running = self->running;
}

static void apply_after_visit(trace_reader *self, const trace_event *event)
{
    trace_item *item = event->item;
    self->has_ended = event->kind == TRACE_EXIT || event->kind == TRACE_CUT;
    if (event->kind == TRACE_DONE)
        g_clear_pointer(&self->running, release_item);
    if (!item)
        return;
    if (event->kind == TRACE_CHANGE) {
        item->keeps_alive = trace_flag(event, "ref");
        if (trace_text(event, "detail")[0])
            set_text(&item->detail, trace_text(event, "detail"));
    } else if (event->kind == TRACE_QUEUE) {
        set_text(&item->queue, trace_text(event, "queue"));
    } else if (event->kind == TRACE_UNQUEUE || event->kind == TRACE_RUN) {
        item->queue[0] = '\0';
        item->runs += event->kind == TRACE_RUN;
    } else if (event->kind == TRACE_END) {
        g_hash_table_remove(self->items, &item->id);
    }
}

static bool follow(trace_reader *self, trace_event *event)
{
    bool is_valid = self->has_header ? check_event(self, event) : check_header(self, event);
    if (is_valid) {
        apply_before_visit(self, event);
        self->visit(self->data, event);
        apply_after_visit(self, event);
    }
    json_decref(event->fields);
    return is_valid;
}

static size_t size_without_blank_end(const char *line, size_t size)
{
    while (size > 0 && g_ascii_isspace(line[size - 1]))
        size--;
    return size;
}

bool trace_reader_take(trace_reader *self, const char *line, size_t size)
{
    self->line_number++;
    if ((size = size_without_blank_end(line, size)) == 0)
        return true;
    json_error_t error;
    trace_event event = {.json = line, .json_size = size};
    /* Jansson overlooks a NUL after a number, which the player's parser would not. */
    bool has_nul = memchr(line, '\0', size) != NULL;
    event.fields = has_nul ? NULL : json_loadb(line, size, JSON_ALLOW_NUL, &error);
    self->is_unparsed = !event.fields;
    if (event.fields)
        return follow(self, &event);
    if (!self->has_header && !memmem(line, size, "\"rondo-trace\"", strlen("\"rondo-trace\"")))
        return refuse(self, FOREIGN);
    return DAMAGED(self, "it is not JSON (%s)", has_nul ? "it has a NUL byte" : error.text);
}

/* ---- Streams ---- */

/* The next byte that is not blank, which stays unread. */
static int peek(trace_reader *self, FILE *stream)
{
    int byte;
    while ((byte = getc(stream)) != EOF && g_ascii_isspace(byte))
        self->line_number += byte == '\n';
    return ungetc(byte, stream);
}

/* Looking first spares reading a "line" of a large file of another kind. */
static bool check_start(trace_reader *self, FILE *stream)
{
    for (const char *mark = BYTE_ORDER_MARK; *mark && peek(self, stream) == (uint8_t)*mark; mark++)
        (void)getc(stream);
    int first = peek(self, stream);
    if ((first == 0xff || first == 0xfe) && getc(stream) + getc(stream) == 0xff + 0xfe)
        return refuse(self, "is saved as UTF-16. Save it as UTF-8");
    return first == '{' || refuse(self, first == EOF ? "is empty, and so no trace" : FOREIGN);
}

/* Whether a line that was refused is the start of an event, and the last thing in the stream. */
static bool is_cut_within(trace_reader *self, const char *line, size_t size, FILE *stream)
{
    bool looks_whole = line[size - 1] == '\n' && line[0] == '{' &&
                       line[size_without_blank_end(line, size) - 1] == '}';
    return self->has_header && !self->has_ended && self->is_unparsed && line[0] == '{' &&
           !looks_whole && peek(self, stream) == EOF;
}

static bool take_lines(trace_reader *self, FILE *stream)
{
    g_autofree char *line = NULL;
    size_t capacity = 0;
    for (ssize_t size; (size = getline(&line, &capacity, stream)) > 0;)
        if (!trace_reader_take(self, line, size))
            return is_cut_within(self, line, size, stream);
    return feof(stream) || refuse(self, "cannot be read: %s", g_strerror(errno));
}

bool trace_reader_read(trace_reader *self, FILE *stream)
{
    bool is_read = check_start(self, stream) && take_lines(self, stream);
    if (ferror(stream))
        return refuse(self, "cannot be read: %s", g_strerror(errno));
    if (!is_read || self->has_ended)
        return is_read;
    trace_event cut = {.fields =
                           json_pack("{s:i, s:s, s:s}", "t", 0, "e", "cut", "why", "truncated")};
    return cut.fields ? follow(self, &cut) : refuse(self, "cannot be read: %s", g_strerror(ENOMEM));
}

const char *trace_reader_problem(const trace_reader *self)
{
    return self->problem;
}

trace_reader *trace_reader_new(trace_visitor *visit, void *data)
{
    trace_reader *self = g_new(trace_reader, 1);
    *self = (trace_reader){
        .visit = visit,
        .data = data,
        .items = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, release_item),
        .file_names = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .short_names = g_hash_table_new(g_str_hash, g_str_equal),
        .names = g_string_chunk_new(1024),
        .folder = g_get_current_dir(),
    };
    return self;
}

void trace_reader_free(trace_reader *self)
{
    g_clear_pointer(&self->running, release_item);
    g_hash_table_unref(self->items);
    g_hash_table_unref(self->file_names);
    g_hash_table_unref(self->short_names);
    g_string_chunk_free(self->names);
    g_free(self->folder);
    g_free(self->problem);
    g_free(self);
}
