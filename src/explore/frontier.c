#include "frontier.h"

#include <string.h>

enum { MAX_ENCORE_DEPARTURES = 3 };

/* A parent's plan with one departure added or replaced. */
typedef struct {
    const departure *parent;
    size_t parent_count, index;
    departure taken;
    uint64_t rank, serial;
} candidate;

typedef struct {
    GArray *(*list_choices)(const run_result *result);
    size_t budget, size, lowest_gap, wave_level;
    run_notes *uncovered;
    shard share;
    uint64_t serial;
    GSequence *levels[MAX_TEST_DEPARTURES + 1];
    GPtrArray *parents;
    /* All four have hashes as keys. */
    GHashTable *usual_events;
    GHashTable *known_plans;
    GHashTable *known_orders; /* to the earliest place, from 1, from which successors were added */
    GHashTable *likeness;     /* to how many candidates have had those subjects */
} frontier;

#define HASH_KEY(hash) GSIZE_TO_POINTER(hash)

void *frontier_new(const strategy_settings *settings,
                   GArray *(*list_choices)(const run_result *result))
{
    frontier *self = g_new(frontier, 1);
    *self = (frontier){.list_choices = list_choices,
                       .budget = settings->max_waiting,
                       .lowest_gap = SIZE_MAX,
                       .share = settings->share,
                       .uncovered = settings->uncovered,
                       .parents = g_ptr_array_new_with_free_func(g_free),
                       .usual_events = g_hash_table_new(NULL, NULL),
                       .known_plans = g_hash_table_new(NULL, NULL),
                       .known_orders = g_hash_table_new(NULL, NULL),
                       .likeness = g_hash_table_new(NULL, NULL)};
    for (size_t i = 0; i <= MAX_TEST_DEPARTURES; i++)
        self->levels[i] = g_sequence_new(g_free);
    return self;
}

void frontier_free(void *state)
{
    frontier *self = state;
    for (size_t i = 0; i <= MAX_TEST_DEPARTURES; i++)
        g_sequence_free(self->levels[i]);
    g_ptr_array_unref(self->parents);
    g_hash_table_unref(self->usual_events);
    g_hash_table_unref(self->known_plans);
    g_hash_table_unref(self->known_orders);
    g_hash_table_unref(self->likeness);
    g_free(self);
}

static void note_gap(frontier *self, size_t level)
{
    self->lowest_gap = MIN(self->lowest_gap, level);
}

static void make_plan(const candidate *from, test_plan *plan)
{
    if (from->parent)
        memcpy(plan->departures, from->parent, from->parent_count * sizeof *from->parent);
    plan->departures[from->index] = from->taken;
    plan->departure_count = MAX(from->parent_count, from->index + 1);
}

static uint64_t hash_plan(const test_plan *plan)
{
    uint64_t hash = 0;
    for (const departure *next = plan->departures; next < plan->departures + plan->departure_count;
         next++)
        hash += hash_add(hash_add(hash_add(next->key, next->kind), next->ms), next->until);
    return hash;
}

/* Equal for plans that do the same to the same lines of the program. */
static uint64_t hash_subjects(const test_plan *plan)
{
    uint64_t hash = 0;
    for (const departure *next = plan->departures; next < plan->departures + plan->departure_count;
         next++)
        hash += hash_add(hash_add(GPOINTER_TO_SIZE(next->subject), next->kind),
                         next->until ? GPOINTER_TO_SIZE(next->until_subject) : 0);
    return hash;
}

static int compare_candidates(gconstpointer first, gconstpointer second, gpointer data)
{
    (void)data;
    const candidate *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static void drop_last(frontier *self)
{
    size_t level = MAX_TEST_DEPARTURES;
    while (g_sequence_is_empty(self->levels[level]))
        level--;
    g_sequence_remove(g_sequence_iter_prev(g_sequence_get_end_iter(self->levels[level])));
    self->size--;
    run_notes_merge(self->uncovered, &(run_note){.kind = NOTE_RUNS_LEFT});
    note_gap(self, level);
}

/*
 * A delay that has led its own line to run anew, as in a retry, is worth making there again. The
 * first such does not wait for its level.
 */
static bool is_encore(const frontier *self, const test_plan *plan)
{
    const departure *last = &plan->departures[plan->departure_count - 1];
    for (const departure *each = plan->departures; each <= last; each++)
        if (!is_hold(each->kind) || each->until || each->kind != last->kind ||
            each->subject != last->subject)
            return false;
    return plan->departure_count <= MAX_ENCORE_DEPARTURES &&
           !g_hash_table_contains(self->usual_events, HASH_KEY(last->key));
}

static void add(frontier *self, candidate next, const choice *chosen)
{
    if (next.index == MAX_TEST_DEPARTURES) {
        run_notes_merge(self->uncovered, &(run_note){.kind = NOTE_TOO_DEEP});
        note_gap(self, MAX_TEST_DEPARTURES + 1);
        return;
    }
    next.taken = chosen->taken;
    next.rank = 1 + chosen->dullness;
    next.serial = self->serial++;
    test_plan plan;
    make_plan(&next, &plan);
    if (plan.departures[0].key % self->share.count != self->share.index ||
        !g_hash_table_add(self->known_plans, HASH_KEY(hash_plan(&plan))))
        return;
    gpointer subjects = HASH_KEY(hash_subjects(&plan));
    size_t alike = GPOINTER_TO_SIZE(g_hash_table_lookup(self->likeness, subjects));
    g_hash_table_insert(self->likeness, subjects, GSIZE_TO_POINTER(alike + 1));
    next.rank += alike;
    if (chosen->lead)
        next.rank = MIN(next.rank, chosen->lead - 1);
    size_t level = alike == 0 && is_encore(self, &plan) ? 1 : plan.departure_count;
    g_sequence_insert_sorted(self->levels[level], g_memdup2(&next, sizeof next), compare_candidates,
                             NULL);
    if (++self->size > self->budget)
        drop_last(self);
}

static void add_from(frontier *self, candidate base, GArray *choices, size_t first_place)
{
    for (const choice *next = (choice *)choices->data;
         next < (choice *)choices->data + choices->len; next++)
        if (next->place >= first_place)
            add(self, base, next);
    g_array_unref(choices);
}

/* A run in a known order has new successors only if they can begin sooner. */
static bool is_new_order(frontier *self, const run_result *result, size_t first_place)
{
    gpointer order = HASH_KEY(order_of_run(result));
    size_t position = first_place ? result->log[first_place - 1].position : 0;
    size_t known = GPOINTER_TO_SIZE(g_hash_table_lookup(self->known_orders, order));
    if (known && known <= position + 1)
        return false;
    g_hash_table_insert(self->known_orders, order, GSIZE_TO_POINTER(position + 1));
    return true;
}

void frontier_add_successors(void *state, const run_result *result)
{
    frontier *self = state;
    size_t count = result->plan.departure_count, first_place = 0;
    for (size_t i = 0; i < count; i++) {
        size_t place = place_of_departure(result, i);
        if (place == result->log_count)
            return;
        first_place = MAX(first_place, place + 1);
    }
    for (size_t i = 0; count == 0 && i < result->log_count; i++)
        g_hash_table_add(self->usual_events, HASH_KEY(result->log[i].key));
    departure *parent = g_memdup2(result->plan.departures, count * sizeof *parent);
    g_ptr_array_add(self->parents, parent);

    for (size_t i = 0; i < count; i++)
        if (is_hold(parent[i].kind) && !parent[i].until)
            add_from(self, (candidate){.parent = parent, .parent_count = count, .index = i},
                     choices_of_hold(result, i, true), first_place);
    if (is_new_order(self, result, first_place))
        add_from(self, (candidate){.parent = parent, .parent_count = count, .index = count},
                 self->list_choices(result), first_place);
    if (result->is_log_partial)
        note_gap(self, count + 1);
}

/* The number of departures in the next schedule, or 0 if there is none. */
static size_t next_level(const frontier *self)
{
    for (size_t level = 1; level <= MAX_TEST_DEPARTURES; level++)
        if (!g_sequence_is_empty(self->levels[level]))
            return level;
    return 0;
}

size_t frontier_begin_wave(void *state)
{
    frontier *self = state;
    self->wave_level = next_level(self);
    return g_sequence_get_length(self->levels[self->wave_level]);
}

bool frontier_take(void *state, test_plan *plan)
{
    frontier *self = state;
    if (self->size == 0 || next_level(self) != self->wave_level)
        return false;
    GSequenceIter *first = g_sequence_get_begin_iter(self->levels[self->wave_level]);
    make_plan(g_sequence_get(first), plan);
    g_sequence_remove(first);
    self->size--;
    return true;
}

size_t frontier_conclude(void *state)
{
    frontier *self = state;
    if (self->size > 0) {
        run_notes_merge(self->uncovered, &(run_note){.kind = NOTE_RUNS_LEFT});
        note_gap(self, next_level(self));
    }
    return self->lowest_gap;
}
