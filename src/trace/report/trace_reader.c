#include "trace_reader.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define FOREIGN "is not a rondo trace (`rondo trace -o NAME.jsonl FILE` makes one)"

/* More than any run reaches, and small enough to be counted in nanoseconds. */
static const double max_count = 0x1p53;

typedef struct {
    trace_lane known;
    GHashTable *items;      /* by id */
    GHashTable *file_names; /* by id */
    trace_item *running;
    uint64_t call_depth;
    bool has_ended;
} lane;

struct trace_reader {
    trace_visitor *visit;
    void *data;
    GDestroyNotify free_data;
    trace_loop loop;
    GHashTable *lanes;       /* by number */
    lane *first, *lane;      /* the second is the present event's */
    GHashTable *short_names; /* to the path that each stands for */
    GStringChunk *names;
    char *folder, *problem;
    uint64_t line_number, event_count, time_us;
    bool has_header, has_calls, has_ended, is_unparsed;
};

typedef enum {
    FIELD_COUNT,
    FIELD_ITEM,
    FIELD_LIMIT,
    FIELD_FLAG,
    FIELD_TEXT,
    FIELD_TERM,
    FIELD_TEXTS,
    FIELD_PLACE,
    FIELD_SUBJECT
} field_type;

typedef struct {
    const char *key;
    bool is_optional;
    field_type type;
    const char *const *terms;
} field;

static const field subject_fields[] = TRACE_SUBJECT_FIELDS;

static const struct {
    const char *name;
    const field *fields;
} shapes[] = {TRACE_SHAPES, {"", (const field[]){{0}}}};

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

int trace_term(const trace_event *event, const char *key)
{
    const field *each = shapes[event->kind].fields;
    while (each->key && !g_str_equal(each->key, key))
        each++;
    const char *word = trace_text(event, key);
    for (int i = 0; each->terms && each->terms[i]; i++)
        if (g_str_equal(each->terms[i], word))
            return i + 1;
    return 0;
}

/* ---- Items and files ---- */

static void clear_item(gpointer data)
{
    trace_item *item = data;
    g_free(item->name);
    g_free(item->detail);
}

static void release_item(gpointer item)
{
    g_rc_box_release_full(item, clear_item);
}

static lane *add_lane(trace_reader *self, uint64_t number)
{
    lane *added = g_new(lane, 1);
    *added = (lane){
        .known = {.number = number, .kind = TRACE_ACTOR_PROCESS, .name = ""},
        .items = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, release_item),
        .file_names = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
    };
    g_hash_table_insert(self->lanes, &added->known.number, added);
    return added;
}

static void free_lane(gpointer data)
{
    lane *freed = data;
    g_clear_pointer(&freed->running, release_item);
    g_hash_table_unref(freed->items);
    g_hash_table_unref(freed->file_names);
    g_free(freed);
}

/* The runtime makes the next beat once the callback's calls are over. Release 0.1 tells no more. */
static bool is_next_beat(const trace_reader *self, const trace_event *event, const trace_item *made)
{
    const trace_item *running = self->lane->running;
    bool may_repeat =
        json_object_get(event->fields, "repeats") ? trace_flag(event, "repeats") : self->has_calls;
    return may_repeat && self->lane->call_depth == 0 && made->kind == KIND_TIMER && running &&
           running->kind == KIND_TIMER && made->at.file == running->at.file &&
           made->at.line == running->at.line;
}

static trace_item *add_item(trace_reader *self, const trace_event *event)
{
    trace_item *item = g_rc_box_new(trace_item);
    *item = (trace_item){
        .id = trace_count(event, "id"),
        .by = trace_count(event, "by"),
        .kind = kind_named(trace_text(event, "kind")),
        .kind_name = g_string_chunk_insert_const(self->names, trace_text(event, "kind")),
        .is = class_named(trace_text(event, "is")),
        .delay_ms = trace_count(event, "delay"),
        .name = g_strdup(trace_text(event, "name")),
        .detail = g_strdup(trace_text(event, "detail")),
        .queue = "",
        .at = event->at,
        .keeps_alive = trace_flag(event, "ref"),
        .is_built_in = trace_flag(event, "builtin"),
    };
    item->is_beat = is_next_beat(self, event, item);
    g_hash_table_replace(self->lane->items, &item->id, item);
    return item;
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
    g_hash_table_replace(self->lane->file_names, g_memdup2(&id, sizeof id),
                         short_name_of(self, trace_text(event, "path")));
}

static gint by_id(gconstpointer a, gconstpointer b)
{
    return ((const trace_item *)a)->id < ((const trace_item *)b)->id ? -1 : 1;
}

GList *trace_reader_items(const trace_reader *self)
{
    return g_list_sort(g_hash_table_get_values(self->first->items), by_id);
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

static bool is_texts(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!json_is_string(json_array_get(value, i)))
            return false;
    return json_is_array(value);
}

/* What the value should have been, or NULL if it is that. */
static const char *misfit_of(const json_t *value, field_type type)
{
    if (type == FIELD_TEXT || type == FIELD_TERM)
        return json_is_string(value) ? NULL : "a string";
    if (type == FIELD_TEXTS)
        return is_texts(value) ? NULL : "a list of strings";
    if (type == FIELD_FLAG)
        return json_is_boolean(value) ? NULL : "true or false";
    if (type == FIELD_SUBJECT)
        return json_is_object(value) ? NULL : "an object";
    if (type == FIELD_PLACE)
        return is_count(json_array_get(value, 0)) && is_count(json_array_get(value, 1)) &&
                       is_count(json_array_get(value, 2))
                   ? NULL
                   : "a place";
    return is_count(value) || (type == FIELD_LIMIT && json_is_null(value)) ? NULL : "a number";
}

static bool find_place(trace_reader *self, trace_event *event, const json_t *at)
{
    uint64_t file = count_of(json_array_get(at, 0));
    event->at = (trace_place){g_hash_table_lookup(self->lane->file_names, &file),
                              count_of(json_array_get(at, 1)), count_of(json_array_get(at, 2))};
    return event->at.file || DAMAGED(self, "`at` is no place in a file that the trace has named");
}

static bool find_item(trace_reader *self, trace_event *event, uint64_t id)
{
    event->item = g_hash_table_lookup(self->lane->items, &id);
    return event->item ||
           DAMAGED(self, "item %" G_GUINT64_FORMAT " was never made, or has ended", id);
}

static bool check_fields(trace_reader *self, trace_event *event, const json_t *object,
                         const field *fields)
{
    for (const field *each = fields; each->key; each++) {
        const json_t *value = json_object_get(object, each->key);
        if (!value && each->is_optional)
            continue;
        const char *needed = misfit_of(value, each->type);
        if (needed)
            return DAMAGED(self, "`%s` needs %s in `%s`", shapes[event->kind].name, needed,
                           each->key);
        if ((each->type == FIELD_PLACE && !find_place(self, event, value)) ||
            (each->type == FIELD_ITEM && !find_item(self, event, count_of(value))) ||
            (each->type == FIELD_SUBJECT && !check_fields(self, event, value, subject_fields)))
            return false;
    }
    return true;
}

static bool check_header(trace_reader *self, trace_event *event)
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
    self->loop = trace_term(event, "loop");
    self->has_calls = trace_flag(event, "calls");
    return true;
}

static bool derive(trace_reader *self, trace_event *event, const char *key, json_t *value)
{
    event->has_derived_fields = true;
    return json_object_set_new(event->fields, key, value) == 0 ||
           refuse(self, "cannot be read: %s", g_strerror(ENOMEM));
}

/* Release 0.1 gives a delay only as "10 ms", and the pool's requests and a file's top level only by
 * their names. */
static bool derive_fields(trace_reader *self, trace_event *event)
{
    bool names_top_level = g_str_equal(trace_text(event, "name"), "(top level)");
    if (event->kind == TRACE_CALL && names_top_level)
        return json_object_get(event->fields, "top") || derive(self, event, "top", json_true());
    if (event->kind != TRACE_MAKE && event->kind != TRACE_CHANGE)
        return true;
    source_kind kind = event->item ? event->item->kind : kind_named(trace_text(event, "kind"));
    if (kind == KIND_AWAIT && names_top_level)
        event->has_derived_fields = json_object_del(event->fields, "name") == 0;
    const char *detail = trace_text(event, "detail");
    if (kind == KIND_TIMER && g_ascii_isdigit(detail[0]) &&
        !json_object_get(event->fields, "delay"))
        return derive(
            self, event, "delay",
            json_integer((json_int_t)MIN(g_ascii_strtoull(detail, NULL, 10), G_MAXUINT32)));
    if (!event->item && kind_has(kind, TRAIT_FAMILY) && !json_object_get(event->fields, "pool"))
        return derive(self, event, "pool", json_true());
    return true;
}

static bool find_lane(trace_reader *self, const trace_event *event)
{
    const json_t *given = json_object_get(event->fields, "actor");
    uint64_t number = count_of(given);
    if (given && !is_count(given))
        return DAMAGED(self, "an event needs a number in `actor`");
    lane *found = number ? g_hash_table_lookup(self->lanes, &number) : self->first;
    uint64_t parent = trace_count(event, "parent");
    if (event->kind == TRACE_ACTOR && (found || !g_hash_table_contains(self->lanes, &parent)))
        return DAMAGED(self, "actor %" G_GUINT64_FORMAT " is not new, or has no parent", number);
    if (event->kind == TRACE_ACTOR)
        found = add_lane(self, number);
    if (!found || found->has_ended)
        return DAMAGED(self, "actor %" G_GUINT64_FORMAT " never began, or has ended", number);
    bool ends_trace = event->kind == TRACE_EXIT || event->kind == TRACE_CUT;
    if (number > 0 ? ends_trace : event->kind == TRACE_ACTOR_END)
        return DAMAGED(self, "actor %" G_GUINT64_FORMAT " cannot end in this way", number);
    self->lane = found;
    return true;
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
    while (event->kind < TRACE_UNKNOWN && !g_str_equal(shapes[event->kind].name, name))
        event->kind++;
    return find_lane(self, event);
}

/* ---- Following a line ---- */

static void apply_before_visit(trace_reader *self, trace_event *event)
{
    self->time_us = event->time_us;
    event->number = self->event_count++;
    if (event->kind == TRACE_FILE) {
        add_file(self, event);
    } else if (event->kind == TRACE_ACTOR) {
        self->lane->known.kind = trace_term(event, "kind");
        self->lane->known.name =
            g_string_chunk_insert_const(self->names, trace_text(event, "name"));
    } else if (event->kind == TRACE_MAKE) {
        event->item = add_item(self, event);
    } else if (event->kind == TRACE_RUN) {
        g_clear_pointer(&self->lane->running, release_item);
        self->lane->running = g_rc_box_acquire(event->item);
    }
    event->running = self->lane->running;
    event->actor = &self->lane->known;
    event->loop = self->loop;
}

static void apply_after_visit(trace_reader *self, const trace_event *event)
{
    trace_item *item = event->item;
    self->has_ended = event->kind == TRACE_EXIT || event->kind == TRACE_CUT;
    self->lane->has_ended = event->kind == TRACE_ACTOR_END;
    if (event->kind == TRACE_CALL)
        self->lane->call_depth++;
    else if (event->kind == TRACE_RETURN)
        self->lane->call_depth -= self->lane->call_depth > 0;
    else if (event->kind == TRACE_RUN || event->kind == TRACE_ERROR)
        self->lane->call_depth = 0;
    if (event->kind == TRACE_DONE)
        g_clear_pointer(&self->lane->running, release_item);
    if (!item)
        return;
    if (event->kind == TRACE_CHANGE) {
        item->keeps_alive = trace_flag(event, "ref");
        if (json_object_get(event->fields, "delay"))
            item->delay_ms = trace_count(event, "delay");
        if (trace_text(event, "detail")[0]) {
            g_free(item->detail);
            item->detail = g_strdup(trace_text(event, "detail"));
        }
    } else if (event->kind == TRACE_QUEUE) {
        item->queue = g_string_chunk_insert_const(self->names, trace_text(event, "queue"));
    } else if (event->kind == TRACE_UNQUEUE || event->kind == TRACE_RUN) {
        item->queue = "";
        item->runs += event->kind == TRACE_RUN;
    } else if (event->kind == TRACE_END) {
        g_hash_table_remove(self->lane->items, &item->id);
    }
}

static bool follow(trace_reader *self, trace_event *event)
{
    bool is_valid = (self->has_header ? check_event(self, event) : check_header(self, event)) &&
                    check_fields(self, event, event->fields, shapes[event->kind].fields) &&
                    derive_fields(self, event);
    if (is_valid) {
        self->has_header = true;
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
    trace_event cut = {.fields = json_pack("{s:I, s:s, s:s}", "t", (json_int_t)self->time_us, "e",
                                           "cut", "why", "truncated")};
    return cut.fields ? follow(self, &cut) : refuse(self, "cannot be read: %s", g_strerror(ENOMEM));
}

const char *trace_reader_problem(const trace_reader *self)
{
    return self->problem;
}

trace_reader *trace_reader_new(trace_visitor *visit, void *data, GDestroyNotify free_data)
{
    trace_reader *self = g_new(trace_reader, 1);
    *self = (trace_reader){
        .visit = visit,
        .data = data,
        .free_data = free_data,
        .lanes = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_lane),
        .short_names = g_hash_table_new(g_str_hash, g_str_equal),
        .names = g_string_chunk_new(1024),
        .folder = g_get_current_dir(),
    };
    self->first = self->lane = add_lane(self, 0);
    return self;
}

void trace_reader_free(trace_reader *self)
{
    if (self->free_data)
        self->free_data(self->data);
    g_hash_table_unref(self->lanes);
    g_hash_table_unref(self->short_names);
    g_string_chunk_free(self->names);
    g_free(self->folder);
    g_free(self->problem);
    g_free(self);
}
