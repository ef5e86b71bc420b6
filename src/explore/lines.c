#include "lines.h"

#include "choices.h"

typedef struct line line;
struct line {
    uint64_t test;
    line *outer;
    size_t open_inner_count;
    bool is_open, is_random;
    const strategy *way;
    void *ahead, *dice; /* the states of that, and of the random strategy, which may be one */
    size_t lowest_gap;  /* the fewest departures of a schedule that was named, but had no try */
    GQueue put_back;    /* of test_plan */
};

struct lines {
    const run_result *baseline;
    const strategy *way;
    strategy_settings settings;
    GPtrArray *all;
    GHashTable *by_test, *settled;
    size_t max_sharing, next;
    /* Of test_plan: what had no fair try in a shared run. They get the runs that are left over. */
    GQueue to_run_alone;
};

static void free_line(gpointer data)
{
    line *each = data;
    if (each->ahead != each->dice)
        each->way->close(each->ahead);
    random_strategy.close(each->dice);
    g_queue_clear_full(&each->put_back, g_free);
    g_free(each);
}

static line *line_of(const lines *self, uint64_t test)
{
    return g_hash_table_lookup(self->by_test, TEST_KEY(test));
}

static line *add_line(lines *self, uint64_t test, line *outer)
{
    strategy_settings own = self->settings;
    own.seed = hash_add(own.seed, own.share.index) ^ test;
    line *added = g_new(line, 1);
    *added = (line){.test = test,
                    .outer = outer,
                    .is_open = true,
                    .is_random = self->way == &random_strategy,
                    .way = self->way,
                    .dice = random_strategy.open(&own),
                    .lowest_gap = SIZE_MAX};
    added->ahead = added->is_random ? added->dice : self->way->open(&own);
    if (outer)
        outer->open_inner_count++;
    g_ptr_array_add(self->all, added);
    g_hash_table_insert(self->by_test, TEST_KEY(test), added);
    return added;
}

lines *lines_new(const run_result *baseline, const strategy *way, strategy_settings settings)
{
    lines *self = g_new(lines, 1);
    *self = (lines){.baseline = baseline,
                    .way = way,
                    .settings = settings,
                    .all = g_ptr_array_new_with_free_func(free_line),
                    .by_test = g_hash_table_new(NULL, NULL),
                    .settled = g_hash_table_new(NULL, NULL),
                    .max_sharing = SIZE_MAX};
    line *root = add_line(self, 0, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    for (logged_test *test = baseline->tests; test < baseline->tests + baseline->test_count;
         test++) {
        line *file = *test->name ? g_hash_table_lookup(files, test->file) : NULL;
        line *added = add_line(self, test->key, file ? file : root);
        if (!*test->name)
            g_hash_table_insert(files, test->file, added);
    }
    for (size_t i = 0; i < baseline->log_count; i++)
        if (!line_of(self, baseline->log[i].test))
            add_line(self, baseline->log[i].test, root);
    return self;
}

void lines_free(lines *self)
{
    g_ptr_array_unref(self->all);
    g_hash_table_unref(self->by_test);
    g_hash_table_unref(self->settled);
    g_queue_clear_full(&self->to_run_alone, g_free);
    g_free(self);
}

/* ---- Choosing ---- */

static bool take_next(line *from, test_plan *plan)
{
    g_autofree test_plan *waiting = g_queue_pop_head(&from->put_back);
    if (waiting) {
        *plan = *waiting;
        return true;
    }
    return from->is_random ? random_strategy.take(from->dice, plan)
                           : from->way->take(from->ahead, plan);
}

/* If a run has no room for all lines, the next begins where it stopped. */
static bool choose_shared(lines *self, schedule *plan)
{
    size_t sharing = 0;
    for (guint left = self->all->len; left > 0 && sharing < self->max_sharing;
         left--, self->next++) {
        line *from = self->all->pdata[self->next % self->all->len];
        test_plan own;
        if (!from->is_open || !take_next(from, &own))
            continue;
        if (!plan_join(plan, own.departures, own.departure_count)) {
            g_queue_push_head(&from->put_back, g_memdup2(&own, sizeof own));
            break;
        }
        sharing++;
    }
    return sharing > 0;
}

static bool choose_alone(lines *self, schedule *plan)
{
    while (plan->departure_count == 0 && self->to_run_alone.length > 0) {
        g_autofree test_plan *own = g_queue_pop_head(&self->to_run_alone);
        if (line_of(self, own->departures[0].test)->is_open)
            plan_join(plan, own->departures, own->departure_count);
    }
    return plan->departure_count > 0;
}

/* A level that the budget cannot cover gets up to half of it, and then chance gets the rest. */
size_t lines_choose(lines *self, size_t run_count, size_t left, schedule *wave, size_t capacity)
{
    size_t count = 0;
    for (guint i = 0; i < self->all->len; i++) {
        line *each = self->all->pdata[i];
        each->is_random |= each->way->begin_wave(each->ahead) > left && run_count + 1 >= left;
    }
    for (bool is_shared = true; count < MIN(capacity, left); count++) {
        wave[count] = plan_emptied(&self->baseline->plan);
        if (is_shared && choose_shared(self, &wave[count]))
            continue;
        is_shared = is_shared && count > 0;
        if (is_shared || !choose_alone(self, &wave[count]))
            break;
    }
    return count;
}

bool lines_is_random(const lines *self, const schedule *plan)
{
    for (size_t i = 0; i < plan->departure_count; i++)
        if (line_of(self, plan->departures[i].test)->is_random)
            return true;
    return false;
}

void lines_share_less(lines *self, const schedule *plan)
{
    g_autoptr(GArray) tests = tests_of_plan(plan);
    self->max_sharing = MAX(tests->len / 2, 1);
}

/* ---- Learning ---- */

static void leave_untried(lines *self, line *of, size_t level)
{
    of->lowest_gap = MIN(of->lowest_gap, level);
    run_notes_merge(self->settings.uncovered, &(run_note){.kind = NOTE_RUNS_LEFT});
}

static bool has_made_all_departures(const run_result *part)
{
    for (size_t i = 0; i < part->plan.departure_count; i++)
        if (place_of_departure(part, i) == part->log_count)
            return false;
    return true;
}

/* A failure that is known already, and that the baseline lacks, could hide another. */
static bool has_extra_failure(const lines *self, const run_result *result)
{
    return result->status != 0 && result->status != self->baseline->status;
}

void lines_learn(lines *self, const run_result *result)
{
    g_autoptr(GHashTable) parts = parts_of_run(result);
    g_autoptr(GArray) sharers = tests_of_plan(&result->plan);
    for (guint i = 0; i < self->all->len; i++) {
        line *each = self->all->pdata[i];
        const run_part *part = g_hash_table_lookup(parts, TEST_KEY(each->test));
        if (!part || (sharers->len > 0 && part->plan.departure_count == 0))
            continue;
        g_autoptr(run_result) run = part_to_run(part, result, each->test);
        if (!each->is_random)
            each->way->learn(each->ahead, run);
        random_strategy.learn(each->dice, run);
        if (sharers->len <= 1 || each->is_random ||
            (!part->is_mingled && !has_extra_failure(self, result) && has_made_all_departures(run)))
            continue;
        if (self->to_run_alone.length < self->settings.max_waiting)
            g_queue_push_tail(&self->to_run_alone, g_memdup2(&part->plan, sizeof part->plan));
        else
            leave_untried(self, each, part->plan.departure_count);
    }
}

void lines_put_back(lines *self, const schedule *plan)
{
    g_autoptr(GArray) tests = tests_of_plan(plan);
    for (guint i = 0; i < tests->len; i++) {
        uint64_t test = g_array_index(tests, uint64_t, i);
        test_plan own = part_of_plan(plan, test);
        g_queue_push_tail(&line_of(self, test)->put_back, g_memdup2(&own, sizeof own));
    }
}

void lines_give_up(lines *self, const schedule *plan)
{
    for (size_t i = 0; i < plan->departure_count; i++) {
        uint64_t test = plan->departures[i].test;
        line *of = line_of(self, test);
        of->lowest_gap = MIN(of->lowest_gap, part_of_plan(plan, test).departure_count);
    }
}

/* ---- Ending ---- */

void lines_settle(lines *self, uint64_t test)
{
    g_hash_table_add(self->settled, TEST_KEY(test));
    for (line *each = line_of(self, test); each && each->is_open; each = each->outer) {
        each->is_open = false;
        if (each->outer && --each->outer->open_inner_count > 0)
            break;
    }
}

bool lines_is_settled(const lines *self, uint64_t test)
{
    return g_hash_table_contains(self->settled, TEST_KEY(test));
}

bool lines_any_open(const lines *self)
{
    for (guint i = 0; i < self->all->len; i++)
        if (((line *)self->all->pdata[i])->is_open)
            return true;
    return false;
}

static void leave_all_untried(lines *self, const GQueue *plans, bool counts_closed)
{
    for (const GList *link = plans->head; link; link = link->next) {
        const test_plan *own = link->data;
        line *of = line_of(self, own->departures[0].test);
        if (of->is_open || counts_closed)
            leave_untried(self, of, of->is_random ? SIZE_MAX : own->departure_count);
    }
}

size_t lines_conclude(lines *self)
{
    /* While some tests are left, what was covered is said of those. */
    bool counts_closed = !lines_any_open(self);
    size_t gap = SIZE_MAX;
    leave_all_untried(self, &self->to_run_alone, counts_closed);
    for (guint i = 0; i < self->all->len; i++) {
        line *each = self->all->pdata[i];
        if (!each->is_open && !counts_closed)
            continue;
        leave_all_untried(self, &each->put_back, counts_closed);
        size_t unnamed = each->way->conclude(each->ahead);
        gap = MIN(gap, MIN(unnamed, each->lowest_gap));
    }
    return gap == SIZE_MAX ? 0 : MAX(gap, 1) - 1;
}
