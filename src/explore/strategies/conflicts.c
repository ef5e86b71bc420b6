/*
 * The same schedules as delay-bounded, but first those that reverse a conflict: two operations that
 * touch one resource, where one writes and neither led to the other. JavaScript's heap is shared
 * too and is not seen, nor is an await of what has already settled. So conflicts rank and never
 * prune.
 */
#include "explore/ancestry.h"
#include "explore/frontier.h"

/* So that a run which touches one file all the time is not dearer to read than to make. */
enum { MAX_COMPARISONS = 20000000, MAX_RIVALS = 64 };

/* Changes to a folder's list of names conflict with a reading of it, but not with each other. */
typedef enum { READS, WRITES, ADDS, MANNER_COUNT } manner;

/* A resource has several cells, as what is in a folder can change while its name stays. */
typedef enum { CELL_CONTENTS, CELL_NAME, CELL_DESCRIPTOR, CELL_OFFSET } cell_part;

typedef struct {
    uint64_t start, end;
    descent source;
    choice *delay; /* what would put it later */
} use;

typedef struct {
    GArray *uses[MANNER_COUNT];
} cell;

typedef struct {
    GHashTable *cells;
    GHashTable *pairs; /* from two lines of the program, to how many choices lead for their sake */
    size_t reach;      /* how many uses to look back over */

    /* The operation that is being read. */
    const log_entry *entry;
    descent source;
    use own;
} reading;

static void free_cell(gpointer data)
{
    cell *each = data;
    for (manner how = 0; how < MANNER_COUNT; how++)
        g_clear_pointer(&each->uses[how], g_array_unref);
    g_free(each);
}

/* The first conflict of each pair of lines comes before the second of any. */
static void promote(reading *self, choice *delay, const event_subject *rival)
{
    const departure *hold = &delay->taken;
    gpointer pair = GSIZE_TO_POINTER(
        hash_add(hash_add(GPOINTER_TO_SIZE(hold->subject), hold->kind), GPOINTER_TO_SIZE(rival)));
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(self->pairs, pair));
    unsigned lead = 1 + count + (hold->kind == LATE_STEP);
    if (delay->lead && delay->lead <= lead)
        return;
    delay->lead = lead;
    g_hash_table_insert(self->pairs, pair, GUINT_TO_POINTER(count + 1));
}

static void find_rivals(reading *self, const GArray *uses, const use *later)
{
    const event_subject *subject = NULL;
    size_t rivals = 0, first = uses->len - MIN(uses->len, self->reach);
    for (size_t i = uses->len; i-- > first && rivals < MAX_RIVALS;) {
        const use *earlier = &g_array_index(uses, use, i);
        if (earlier->start >= later->end || later->start >= earlier->end ||
            descent_includes(earlier->source, self->source))
            continue;
        subject = subject ? subject : subject_intern(&self->entry->subject);
        promote(self, earlier->delay, subject);
        rivals++;
    }
}

static void use_cell(reading *self, uint64_t name, cell_part part, manner how)
{
    gpointer key = GSIZE_TO_POINTER(hash_add(name, part));
    cell *used = g_hash_table_lookup(self->cells, key);
    if (!used)
        g_hash_table_insert(self->cells, key, used = g_new0(cell, 1));
    use own = self->own;
    const touch *touched = &self->entry->touched;
    if (part == CELL_CONTENTS && touched->size) {
        own.start = touched->start;
        own.end = touched->start + touched->size;
    }
    for (manner other = 0; other < MANNER_COUNT; other++)
        if (used->uses[other] && (other != how || how == WRITES))
            find_rivals(self, used->uses[other], &own);
    if (!own.delay)
        return;
    if (!used->uses[how])
        used->uses[how] = g_array_new(FALSE, FALSE, sizeof(use));
    g_array_append_val(used->uses[how], own);
}

static void use_name(reading *self, const uint64_t *name, manner how)
{
    const touch *touched = &self->entry->touched;
    if (touched->has_descriptor)
        use_cell(self, hash_add(*name, touched->fd), CELL_DESCRIPTOR,
                 touched->access == ACCESS_NONE ? WRITES : READS);
    if (touched->access == ACCESS_NONE)
        return;
    use_cell(self, *name, CELL_CONTENTS, how);
    /* A record that is read where it was written is found from any distance. */
    if (touched->size)
        use_cell(self, hash_add(*name, touched->start), CELL_OFFSET, how);
    if (touched->has_descriptor || !name[1])
        return;
    if (how == WRITES) {
        use_cell(self, *name, CELL_NAME, WRITES);
        use_cell(self, name[1], CELL_CONTENTS, ADDS);
    }
    for (size_t i = 1; i < TOUCH_DEPTH && name[i]; i++)
        use_cell(self, name[i], CELL_NAME, READS);
}

static GArray *ranked_choices(const run_result *result)
{
    GArray *choices = choices_of_run(result);
    choice **by_place = g_new0(choice *, result->log_count + 1);
    for (guint i = 0; i < choices->len; i++) {
        choice *each = &g_array_index(choices, choice, i);
        if (is_hold(each->taken.kind) && each->dullness < DULL_WITHOUT_RIVAL)
            by_place[each->place] = each;
    }
    g_autofree ancestry *causes = ancestry_of_run(result);
    reading self = {.cells = g_hash_table_new_full(NULL, NULL, NULL, free_cell),
                    .pairs = g_hash_table_new(NULL, NULL),
                    .reach = MAX_COMPARISONS / (result->log_count + 1)};
    for (size_t place = 0; place < result->log_count; place++) {
        const touch *touched = &result->log[place].touched;
        if (!touched->names[0][0])
            continue;
        size_t held = causes[place].held_at;
        self.entry = &result->log[place];
        self.source = causes[place].source;
        self.own = (use){.end = UINT64_MAX, .source = causes[held].source, .delay = by_place[held]};
        for (size_t i = 0; i < G_N_ELEMENTS(touched->names) && touched->names[i][0]; i++)
            use_name(&self, touched->names[i], touched->access == ACCESS_WRITE ? WRITES : READS);
    }
    g_hash_table_unref(self.cells);
    g_hash_table_unref(self.pairs);
    g_free(by_place);
    return choices;
}

static void *open_frontier(const strategy_settings *settings)
{
    return frontier_new(settings, ranked_choices);
}

const strategy conflicts_strategy = FRONTIER_STRATEGY("conflicts", open_frontier);
