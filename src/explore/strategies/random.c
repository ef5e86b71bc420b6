/*
 * Random schedules, for where there are too many to try them all. A few operations are held for
 * random times, which gives them random priorities behind all the rest.
 */
#include "explore/choices.h"
#include "explore/strategy.h"

enum {
    MIN_DRAWN = 2,
    MAX_DRAWN = 7,
    /* The holds of a schedule add up to this many longest delays at most, so a long time-out is no
       race. */
    MAX_TOTAL_DELAYS = 3,
    MAX_STARTS = 256,
    MAX_CHOICES = 4096,
};

/* A run that reached something new, and what could be done in it. */
typedef struct {
    test_plan plan;
    GArray *choices;
    double *weights, total_weight;
} start;

typedef struct {
    run_notes *uncovered;
    GRand *random;
    uint32_t max_delay_ms;
    GArray *starts;
    GHashTable *known_keys;
} sampler;

static void clear_start(gpointer element)
{
    g_array_unref(((start *)element)->choices);
    g_free(((start *)element)->weights);
}

static void *open_sampler(const strategy_settings *settings)
{
    uint64_t seed = settings->seed;
    sampler *self = g_new(sampler, 1);
    *self = (sampler){.uncovered = settings->uncovered,
                      .random = g_rand_new_with_seed((guint32)(seed ^ seed >> 32)),
                      .starts = g_array_new(FALSE, FALSE, sizeof(start)),
                      .known_keys = g_hash_table_new(NULL, NULL)};
    g_array_set_clear_func(self->starts, clear_start);
    return self;
}

static void close_sampler(void *state)
{
    sampler *self = state;
    g_rand_free(self->random);
    g_array_unref(self->starts);
    g_hash_table_unref(self->known_keys);
    g_free(self);
}

/* A line of the program that runs often must not crowd out the others. */
static void weigh(start *from)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    from->weights = g_new(double, from->choices->len);
    for (int pass = 0; pass < 2; pass++)
        for (guint i = 0; i < from->choices->len; i++) {
            const choice *next = &g_array_index(from->choices, choice, i);
            gpointer site =
                GSIZE_TO_POINTER(hash_add(GPOINTER_TO_SIZE(next->taken.subject), next->taken.kind));
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, site));
            double odds = 1.0 + next->dullness;
            if (pass == 0)
                g_hash_table_insert(counts, site, GUINT_TO_POINTER(count + 1));
            else
                from->total_weight += from->weights[i] = 1 / (odds * odds * g_bit_storage(count));
        }
}

/* Later runs add the operations that only a departure leads to. */
static void learn(void *state, const run_result *result)
{
    sampler *self = state;
    if (self->starts->len == MAX_STARTS)
        return;
    self->max_delay_ms = result->plan.max_delay_ms;
    start next = {.plan = part_of_plan(&result->plan, result->plan.departures[0].test),
                  .choices = choices_of_run(result)};
    bool is_new = false;
    for (guint i = 0; i < next.choices->len; i++) {
        const departure *taken = &g_array_index(next.choices, choice, i).taken;
        is_new |= is_hold(taken->kind) &&
                  g_hash_table_add(self->known_keys, GSIZE_TO_POINTER(taken->key));
    }
    while (next.choices->len > MAX_CHOICES)
        g_array_remove_index_fast(next.choices,
                                  g_rand_int_range(self->random, 0, (gint32)next.choices->len));
    if (next.choices->len == 0 || (!is_new && self->starts->len > 0) ||
        next.plan.departure_count >= MAX_DRAWN) {
        clear_start(&next);
        return;
    }
    weigh(&next);
    g_array_append_val(self->starts, next);
}

static departure draw_departure(sampler *self, const start *from)
{
    double left = g_rand_double_range(self->random, 0, from->total_weight);
    guint i = 0;
    while (i + 1 < from->choices->len && (left -= from->weights[i]) > 0)
        i++;
    return g_array_index(from->choices, choice, i).taken;
}

static void bound_holds(test_plan *plan, size_t first, uint32_t max_delay_ms)
{
    uint64_t total_ms = 0, limit_ms = (uint64_t)MAX_TOTAL_DELAYS * max_delay_ms;
    for (size_t i = 0; i < plan->departure_count; i++)
        total_ms += is_hold(plan->departures[i].kind) ? plan->departures[i].ms : 0;
    for (size_t i = first; total_ms > limit_ms && i < plan->departure_count; i++)
        if (is_hold(plan->departures[i].kind))
            plan->departures[i].ms =
                MAX(1, (uint32_t)(plan->departures[i].ms * limit_ms / total_ms));
}

static bool has_departure(const test_plan *plan, const departure *wanted)
{
    for (size_t i = 0; i < plan->departure_count; i++)
        if (plan->departures[i].key == wanted->key && plan->departures[i].kind == wanted->kind)
            return true;
    return false;
}

static bool draw(void *state, test_plan *plan)
{
    sampler *self = state;
    if (self->starts->len == 0)
        return false;
    gint32 index = g_rand_boolean(self->random)
                       ? 0
                       : g_rand_int_range(self->random, 0, (gint32)self->starts->len);
    const start *from = &g_array_index(self->starts, start, index);
    *plan = from->plan;
    size_t first = plan->departure_count;
    for (gint32 left = g_rand_int_range(self->random, MIN_DRAWN, MAX_DRAWN + 1);
         left > 0 && plan->departure_count < MAX_DRAWN; left--) {
        departure taken = draw_departure(self, from);
        if (is_hold(taken.kind))
            taken.ms = g_rand_int_range(self->random, 0, (gint32)taken.ms) + 1;
        if (!has_departure(plan, &taken))
            plan->departures[plan->departure_count++] = taken;
    }
    bound_holds(plan, first, self->max_delay_ms);
    return true;
}

static size_t begin_wave(void *state)
{
    return ((sampler *)state)->starts->len > 0 ? SIZE_MAX : 0;
}

/* Chance can vouch for no schedule, unless there was nothing to depart from. */
static size_t conclude(void *state)
{
    sampler *self = state;
    if (self->starts->len == 0)
        return SIZE_MAX;
    run_notes_merge(self->uncovered, &(run_note){.kind = NOTE_RUNS_LEFT});
    return 1;
}

const strategy random_strategy = {"random",   open_sampler, close_sampler, learn,
                                  begin_wave, draw,         conclude};
