#include "repeats.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { UNFOLDED_EVENTS = 10000, SHOWN_REPEATS = 100, MAX_CALLBACK_SIZE = 1 << 20 };

/* What an event in a fold leaves behind. Of an item, only the latest of each of these matters. */
typedef enum {
    ITEM_MAKE,
    ITEM_CHANGE,
    ITEM_WORK,
    ITEM_MOVE,
    ITEM_END,
    ITEM_SLOTS,
    TURN,
    PHASE,
    OUTPUT,
    NOTHING,
    UNFOLDABLE,
} effect;

typedef struct {
    GList link; /* in `order` */
    char *events[ITEM_SLOTS];
} item_changes;

struct repeats {
    line_sink *sink;
    void *data;
    bool folds_trees, has_stopped;
    uint64_t event_count;
    GHashTable *seen; /* how many callbacks have had each shape */

    /* The events since the last `done`, each with a NUL after it. */
    GString *held;
    uint64_t shape, held_actor;
    bool has_run, is_unfoldable;

    /* The open fold. */
    uint64_t callbacks, events, actor, time_us;
    GHashTable *items;
    GQueue order;
    char *turn, *phase;
    GString *output;
    uint64_t output_fd; /* 0 unless `output` ends with a text that may be added to */
};

/* ---- Reading an event. A run has a million, and to parse them would slow the program down. ----
 */

/* A string's own quotation marks are escaped, so only a key matches. */
static const char *after(const char *json, const char *key)
{
    const char *found = strstr(json, key);
    return found ? found + strlen(key) : NULL;
}

static uint64_t count_after(const char *json, const char *key)
{
    const char *digits = after(json, key);
    return digits ? strtoull(digits, NULL, 10) : 0;
}

static bool is_kind(const char *json, const char *quoted_kind)
{
    const char *kind = after(json, "\"e\":");
    return kind && g_str_has_prefix(kind, quoted_kind);
}

static effect effect_of(const char *json)
{
    static const struct {
        const char *kind;
        effect effect;
    } effects[] = {
        {"line", NOTHING},       {"call", NOTHING},      {"return", NOTHING}, {"make", ITEM_MAKE},
        {"queue", ITEM_MOVE},    {"run", ITEM_MOVE},     {"end", ITEM_END},   {"done", NOTHING},
        {"change", ITEM_CHANGE}, {"unqueue", ITEM_MOVE}, {"work", ITEM_WORK}, {"turn", TURN},
        {"phase", PHASE},        {"output", OUTPUT},     {"sleep", NOTHING},  {"wake", NOTHING},
        {"heap", NOTHING},       {"throw", NOTHING},     {"catch", NOTHING},  {"skip", NOTHING},
    };
    const char *kind = after(json, "\"e\":\"");
    size_t size = kind ? strcspn(kind, "\"") : 0;
    /* A file that another program has written may be laid out otherwise. */
    if (!g_str_has_prefix(json, "{\"t\":") || !g_ascii_isdigit(json[strlen("{\"t\":")]))
        return UNFOLDABLE;
    for (size_t i = 0; kind && i < G_N_ELEMENTS(effects); i++)
        if (strncmp(effects[i].kind, kind, size) == 0 && effects[i].kind[size] == '\0')
            return effects[i].effect;
    return UNFOLDABLE;
}

/* ---- The open fold ---- */

static void free_item(void *data)
{
    item_changes *item = data;
    for (size_t i = 0; i < ITEM_SLOTS; i++)
        g_free(item->events[i]);
    g_free(item);
}

static void keep(char **slot, const char *json)
{
    g_free(*slot);
    *slot = g_strdup(json);
}

static void change_item(repeats *self, effect slot, const char *json)
{
    gpointer id = GSIZE_TO_POINTER(count_after(json, "\"id\":"));
    item_changes *item = g_hash_table_lookup(self->items, id);
    if (!item) {
        item = g_new0(item_changes, 1);
        item->link.data = item;
        g_hash_table_insert(self->items, id, item);
        g_queue_push_tail_link(&self->order, &item->link);
    }
    if (slot == ITEM_END && item->events[ITEM_MAKE]) {
        g_queue_unlink(&self->order, &item->link);
        g_hash_table_remove(self->items, id);
        return;
    }
    if (slot == ITEM_MOVE) {
        g_queue_unlink(&self->order, &item->link);
        g_queue_push_tail_link(&self->order, &item->link);
    }
    keep(&item->events[slot], json);
}

/* Writes in a row to one descriptor become one. */
static void add_output(repeats *self, const char *json)
{
    g_autofree char *start =
        g_strdup_printf("\"e\":\"output\",\"fd\":%" PRIu64 ",\"text\":\"", self->output_fd);
    const char *text = self->output_fd ? after(json, start) : NULL;
    if (text)
        g_string_append(g_string_truncate(self->output, self->output->len - strlen("\"}")), text);
    else
        g_string_append(g_string_append_c(self->output, ','), json);
    self->output_fd = g_str_has_suffix(json, "\"}") ? count_after(json, "\"fd\":") : 0;
}

static void fold_event(void *data, const char *json, size_t size)
{
    (void)size;
    repeats *self = data;
    effect what = effect_of(json);
    if (what < ITEM_SLOTS)
        change_item(self, what, json);
    else if (what == TURN || what == PHASE)
        keep(what == TURN ? &self->turn : &self->phase, json);
    else if (what == OUTPUT)
        add_output(self, json);
    self->time_us = count_after(json, "\"t\":");
    self->events++;
}

static void take_change(GString *changes, char **json)
{
    if (*json)
        g_string_append(g_string_append_c(changes, ','), *json);
    g_clear_pointer(json, g_free);
}

static void close_fold(repeats *self)
{
    if (self->callbacks == 0)
        return;
    GString *changes = self->output;
    take_change(changes, &self->turn);
    take_change(changes, &self->phase);
    for (GList *link = self->order.head; link; link = link->next)
        for (size_t i = 0; i < ITEM_SLOTS; i++)
            take_change(changes, &((item_changes *)link->data)->events[i]);
    g_autofree char *json =
        g_strdup_printf("{\"t\":%" PRIu64 ",\"e\":\"fold\",\"actor\":%" PRIu64
                        ",\"callbacks\":%" PRIu64 ",\"events\":%" PRIu64 ",\"changes\":[%s]}",
                        self->time_us, self->actor, self->callbacks, self->events,
                        changes->str + (changes->len > 0));
    self->sink(self->data, json, strlen(json));
    g_string_truncate(changes, 0);
    g_queue_init(&self->order);
    g_hash_table_remove_all(self->items);
    self->callbacks = self->events = self->output_fd = 0;
}

/* ---- Callbacks ---- */

static void release_held(repeats *self, line_sink *sink, void *data)
{
    const char *end = self->held->str + self->held->len;
    for (const char *json = self->held->str; json < end; json += strlen(json) + 1)
        sink(data, json, strlen(json));
    g_string_truncate(self->held, 0);
}

static void show_held(repeats *self)
{
    close_fold(self);
    release_held(self, self->sink, self->data);
}

static bool is_repeat(repeats *self)
{
    gpointer shape = GSIZE_TO_POINTER(self->shape * 31 + self->held_actor);
    size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(self->seen, shape)) + 1;
    g_hash_table_insert(self->seen, shape, GSIZE_TO_POINTER(count));
    return count > SHOWN_REPEATS && self->event_count > UNFOLDED_EVENTS;
}

static void end_callback(repeats *self)
{
    if (self->has_run && !self->is_unfoldable && is_repeat(self)) {
        if (self->actor != self->held_actor)
            close_fold(self);
        self->actor = self->held_actor;
        self->callbacks++;
        release_held(self, fold_event, self);
    } else {
        show_held(self);
    }
    self->shape = 0;
    self->has_run = self->is_unfoldable = false;
}

void repeats_add(repeats *self, const char *line, size_t size)
{
    size_t start = self->held->len;
    const char *json =
        g_string_append_c(g_string_append_len(self->held, line, (gssize)size), '\0')->str + start;
    uint64_t actor = count_after(json, "\"actor\":");
    bool is_done = is_kind(json, "\"done\"");
    self->event_count++;
    self->has_stopped |= actor > 0 && !self->folds_trees;
    self->has_run |= is_kind(json, "\"run\"");
    self->is_unfoldable |= self->has_stopped || effect_of(json) == UNFOLDABLE ||
                           (start > 0 && actor != self->held_actor) || start > MAX_CALLBACK_SIZE;
    self->held_actor = actor;
    /* Callbacks are alike if they pass the same places. */
    for (const char *at = after(json, "\"at\":["); at && *at != ']'; at++)
        self->shape = self->shape * 31 + (unsigned char)*at;
    if (is_done)
        end_callback(self);
    else if (self->is_unfoldable)
        show_held(self);
}

repeats *repeats_new(line_sink *sink, void *data, bool folds_trees)
{
    repeats *self = g_new(repeats, 1);
    *self = (repeats){
        .sink = sink,
        .data = data,
        .folds_trees = folds_trees,
        .seen = g_hash_table_new(NULL, NULL),
        .held = g_string_new(NULL),
        .items = g_hash_table_new_full(NULL, NULL, NULL, free_item),
        .output = g_string_new(NULL),
    };
    return self;
}

void repeats_finish(repeats *self)
{
    show_held(self);
    g_hash_table_unref(self->seen);
    g_hash_table_unref(self->items);
    g_string_free(self->held, TRUE);
    g_string_free(self->output, TRUE);
    g_free(self);
}
