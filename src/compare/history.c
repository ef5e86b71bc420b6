/*
 * Two callbacks are twins if twins made them, on the same line and in the same rank. That tells
 * apart the timers of one `for` loop, in whatever order they run. I/O and messages reach a program
 * by another route under each loop, so those are known by their function and its count of runs.
 */
#include "history.h"

#include "trace/report/wording.h"

/* What is known of an item before it runs. */
typedef struct {
    uint64_t key, made_us;
    const callback *cause;
} origin;

struct history {
    GPtrArray *callbacks;
    GArray *origins;                 /* by an item's mark */
    GHashTable *by_key, *cancellers; /* callbacks, by their own key and by the one they cleared */
    GHashTable *ranks;
    callback *running;
    uint64_t phase, phase_began_us;
    bool is_keyed_by_call;
};

static uint64_t mix(uint64_t key, uint64_t value)
{
    key = (key ^ value) * 0x9e3779b97f4a7c15;
    return key ^ key >> 29;
}

/* Another key for each use of the same arguments. */
static uint64_t next_key(history *self, uint64_t parent, const char *kind, trace_place at)
{
    uint64_t key = mix(mix(parent, g_str_hash(kind)), at.file ? g_str_hash(at.file) : 0);
    gpointer family = GSIZE_TO_POINTER(key = mix(key, at.line));
    size_t rank = GPOINTER_TO_SIZE(g_hash_table_lookup(self->ranks, family)) + 1;
    g_hash_table_insert(self->ranks, family, GSIZE_TO_POINTER(rank));
    return mix(key, rank);
}

static bool is_job(const trace_item *item)
{
    return kind_has(item->kind, TRAIT_DRAIN);
}

static bool is_alike_in_every_loop(const trace_item *item)
{
    return item->kind == KIND_SCRIPT || item->kind == KIND_TIMER || item->kind == KIND_IMMEDIATE ||
           (is_job(item) && item->at.file);
}

static void on_make(history *self, const trace_event *event)
{
    trace_item *item = event->item;
    const callback *maker = history_step(self, item->by);
    origin made = {
        .key = next_key(self, maker ? maker->key : 0, item->is_beat ? "beat" : item->kind_name,
                        item->at),
        .made_us = event->time_us,
        .cause = maker,
    };
    item->mark = self->origins->len;
    g_array_append_val(self->origins, made);
}

static origin *origin_of(const history *self, const trace_item *item)
{
    return &g_array_index(self->origins, origin, item->mark);
}

static void on_run(history *self, const trace_event *event)
{
    const trace_item *item = event->item;
    const origin *made = origin_of(self, item);
    g_autofree char *label = wording_of_placed_item(item);
    const callback *last = history_last(self);
    callback *added = g_new(callback, 1);
    *added = (callback){
        .step = self->callbacks->len + 1,
        .event = event->number,
        .key = mix(made->key, item->runs),
        .kind = item->kind,
        .kind_name = g_intern_string(item->kind_name),
        .label = g_intern_string(label),
        .phase = self->phase,
        .phase_began_us = self->phase_began_us,
        .item_id = item->id,
        .delay_ms = item->delay_ms,
        .due_us = made->made_us + item->delay_ms * 1000,
        .is_beat = item->is_beat,
        .is_job = is_job(item),
        .is_io = item->is == CLASS_HANDLE || item->is == CLASS_REQUEST,
        .keeps_alive = item->keeps_alive,
        .cause = made->cause,
        .task = is_job(item) && last ? last->task : added,
    };
    g_ptr_array_add(self->callbacks, added);
    g_hash_table_insert(self->by_key, GSIZE_TO_POINTER(added->key), added);
    self->running = added;
    self->is_keyed_by_call = !is_alike_in_every_loop(item);
}

static void on_call(history *self, const trace_event *event)
{
    callback *running = self->running;
    if (!running->has_own_code && self->is_keyed_by_call) {
        running->key = next_key(self, event->at.column, "call", event->at);
        g_hash_table_insert(self->by_key, GSIZE_TO_POINTER(running->key), running);
    }
    running->has_own_code = true;
}

void history_follow(history *self, const trace_event *event)
{
    if (event->kind == TRACE_MAKE) {
        on_make(self, event);
    } else if (event->kind == TRACE_RUN) {
        on_run(self, event);
    } else if (event->kind == TRACE_QUEUE && is_job(event->item) && self->running) {
        origin_of(self, event->item)->cause = self->running;
    } else if (event->kind == TRACE_END && event->item->runs == 0) {
        uint64_t key = mix(origin_of(self, event->item)->key, 0);
        g_hash_table_insert(self->cancellers, GSIZE_TO_POINTER(key), self->running);
    } else if (event->kind == TRACE_PHASE) {
        self->phase++;
        self->phase_began_us = event->time_us;
    } else if (event->kind == TRACE_CALL && event->running) {
        on_call(self, event);
    } else if (event->kind == TRACE_ERROR && event->running) {
        bool is_rejection = trace_term(event, "origin") == TRACE_ORIGIN_UNHANDLED_REJECTION;
        *(is_rejection ? &self->running->reported_rejection : &self->running->threw) = true;
    }
}

const callback *history_step(const history *self, uint64_t step)
{
    return step - 1 < self->callbacks->len ? self->callbacks->pdata[step - 1] : NULL;
}

const callback *history_last(const history *self)
{
    return history_step(self, self->callbacks->len);
}

const callback *history_twin(const history *self, const callback *foreign)
{
    return foreign ? g_hash_table_lookup(self->by_key, GSIZE_TO_POINTER(foreign->key)) : NULL;
}

const callback *history_canceller(const history *self, const callback *foreign)
{
    return foreign ? g_hash_table_lookup(self->cancellers, GSIZE_TO_POINTER(foreign->key)) : NULL;
}

history *history_new(void)
{
    history *self = g_new(history, 1);
    *self = (history){
        .callbacks = g_ptr_array_new_with_free_func(g_free),
        .origins = g_array_new(FALSE, FALSE, sizeof(origin)),
        .by_key = g_hash_table_new(NULL, NULL),
        .cancellers = g_hash_table_new(NULL, NULL),
        .ranks = g_hash_table_new(NULL, NULL),
    };
    return self;
}

void history_free(history *self)
{
    g_ptr_array_unref(self->callbacks);
    g_array_unref(self->origins);
    g_hash_table_unref(self->by_key);
    g_hash_table_unref(self->cancellers);
    g_hash_table_unref(self->ranks);
    g_free(self);
}
