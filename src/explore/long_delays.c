#include "long_delays.h"

#include "failures.h"

enum {
    BUDGET_DIVISOR = 10,
    FEWEST_RUNS = 4,
    MAX_BOUNDS = 3,
    BOUND_STEP_MS = 100,
    LONGEST_BOUND_MS = 61000,
    /* While something outside may answer, a delay takes its real time in each run. */
    LONGEST_REAL_BOUND_MS = 1500,
    /* A runner's shorter timers only pace its reports. */
    RUNNERS_CHORE_MS = 100,
};

/* ---- Which bounds ---- */

static int compare_bounds(gconstpointer a, gconstpointer b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static bool waits_for_outside(const run_notes *gaps)
{
    return run_notes_find(gaps, NOTE_CHILD) || run_notes_find(gaps, NOTE_PEER) ||
           run_notes_find(gaps, NOTE_STRANGER) || run_notes_find(gaps, NOTE_ADDON);
}

/* In rising order. Of too many, the longest stays, as it reaches all the others. */
static GArray *bounds_of(const run_notes *gaps)
{
    GArray *bounds = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint64_t longest_ms = waits_for_outside(gaps) ? LONGEST_REAL_BOUND_MS : LONGEST_BOUND_MS;
    for (const run_note *gap = gaps->notes; gap < gaps->notes + gaps->count; gap++) {
        if (gap->kind != NOTE_DELAY || gap->ms >= longest_ms)
            continue;
        uint32_t bound = (uint32_t)(gap->ms / BOUND_STEP_MS + 1) * BOUND_STEP_MS;
        if (!g_array_binary_search(bounds, &bound, compare_bounds, NULL))
            g_array_sort(g_array_append_val(bounds, bound), compare_bounds);
    }
    if (bounds->len > MAX_BOUNDS)
        g_array_remove_range(bounds, MAX_BOUNDS - 1, bounds->len - MAX_BOUNDS);
    return bounds;
}

/* ---- Judging a failure ---- */

static bool has_runners_timer(const run_result *result, uint64_t ms)
{
    for (size_t i = 0; i < result->note_count; i++)
        if (result->notes[i].kind == NOTE_RUNNERS_TIMER && result->notes[i].ms == ms)
            return true;
    return false;
}

/* A runner's time-out is a timer of its own that has run out here, and not in the baseline. */
static bool has_run_out_of_time(const search *done, const run_result *result)
{
    for (const run_note *note = result->notes; note < result->notes + result->note_count; note++)
        if (note->kind == NOTE_RUNNERS_TIMER &&
            note->ms > MIN(RUNNERS_CHORE_MS, done->max_delay_ms) &&
            !has_runners_timer(done->baseline, note->ms))
            return true;
    return result->hang && result->hang != HANG_STUCK;
}

/* The run of its schedule under another bound, if that has the same failure. */
static run_result *failure_within(const search *done, const finding *found, uint32_t bound_ms)
{
    schedule plan = schedule_without_arrivals(found->run->plan);
    plan.max_delay_ms = bound_ms;
    for (size_t i = 0; i < plan.departure_count; i++)
        plan.departures[i].ms = MIN(plan.departures[i].ms, bound_ms);
    g_autoptr(run_result) result = runner_run_alone(done->runs, &plan);
    bool is_same = result && (found->failed_test ? test_has_failed(result, found->failed_test)
                                                 : shows_same(found->run, result));
    return is_same ? g_steal_pointer(&result) : NULL;
}

/* How long its first departure lasted, which is most often just what the failure needs. */
static uint32_t likely_need_ms(const run_result *run)
{
    uint64_t began_ns = 0, ended_ns = 0;
    for (const log_entry *entry = run->log; entry < run->log + run->log_count; entry++) {
        ended_ns = MAX(ended_ns, entry->time_ns);
        if (entry->type == LOG_DEPARTED && entry->key == 0)
            began_ns = entry->time_ns;
        else if (entry->type == LOG_RELEASED && entry->key == 0)
            break;
    }
    const departure *first = &run->plan.departures[0];
    return is_hold(first->kind) ? (uint32_t)((ended_ns - began_ns + 500000) / 1000000) : first->ms;
}

/* The longest bound under which it passes. Bisects, but first looks around the likely one. */
static uint32_t longest_harmless_ms(const search *done, const finding *found)
{
    uint32_t passes = done->max_delay_ms, fails = found->run->plan.max_delay_ms;
    uint32_t likely = likely_need_ms(found->run);
    while (fails - passes > 1) {
        uint32_t guess = passes == likely ? likely + 1 : fails == likely ? likely - 1 : likely;
        uint32_t bound = passes < guess && guess < fails ? guess : passes + (fails - passes) / 2;
        g_autoptr(run_result) failed = failure_within(done, found, bound);
        *(failed ? &fails : &passes) = bound;
    }
    /* A delay that just reaches a timer is told by that timer's round figure. */
    return fails == likely ? likely : passes;
}

static bool is_known(const search *done, const finding *found)
{
    for (guint i = 0; i < done->long_delays->len; i++)
        if (g_array_index(done->long_delays, long_delay, i).found->failed_test ==
            found->failed_test)
            return true;
    return false;
}

/* Takes `found`. */
static void judge(search *done, finding *found)
{
    if (found->run->plan.departure_count == 0 || is_known(done, found) ||
        has_run_out_of_time(done, found->run)) {
        finding_free(found);
        return;
    }
    g_autoptr(run_result) bounded = failure_within(done, found, done->max_delay_ms);
    if (!bounded) {
        long_delay told = {found, longest_harmless_ms(done, found), found->run->plan.max_delay_ms};
        /* Runs that were never made have proved nothing. */
        if (!runner_has_stopped(done->runs)) {
            g_array_append_val(done->long_delays, told);
            return;
        }
    }
    finding *race =
        bounded ? find_race(done->runs, done->baseline, bounded, found->failed_test) : NULL;
    if (race) {
        g_ptr_array_add(done->findings, race);
        done->verdict = VERDICT_FOUND;
        done->runs_to_find = done->run_count;
    }
    finding_free(found);
}

/* ---- The searches ---- */

static void stay_quiet(const search *unused)
{
    (void)unused;
}

/* It is the start of the search that the report advises. */
static void search_within(search *done, uint32_t bound_ms, size_t runs, double time_s)
{
    search further = {.runs = done->runs,
                      .strategy_name = done->strategy_name,
                      .budget = runs,
                      .time_limit_s = time_s,
                      .max_delay_ms = bound_ms,
                      .seed = done->seed,
                      .share = done->share,
                      .is_further = true,
                      .on_progress = stay_quiet};
    search_run(&further);
    while (further.verdict == VERDICT_FOUND && further.findings->len > 0)
        judge(done, g_ptr_array_steal_index(further.findings, 0));
    search_close(&further);
}

static void clear_long_delay(gpointer element)
{
    finding_free(((long_delay *)element)->found);
}

GArray *long_delays_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(long_delay));
    g_array_set_clear_func(list, clear_long_delay);
    return list;
}

static bool goes_on(const search *done)
{
    return done->verdict == VERDICT_NONE_FOUND && !runner_has_stopped(done->runs) &&
           (search_is_of_suite(done) || done->long_delays->len == 0);
}

/* None if the budget is too small to share among them. */
static GArray *bounds_to_search(const search *done)
{
    GArray *bounds = bounds_of(done->uncovered);
    if (done->is_further || done->compares_outputs ||
        done->budget / BUDGET_DIVISOR < (size_t)FEWEST_RUNS * bounds->len)
        g_array_set_size(bounds, 0);
    return bounds;
}

double long_delays_share(const search *going)
{
    g_autoptr(GArray) bounds = bounds_to_search(going);
    bool is_clean =
        going->findings->len + going->failing_tests->len + going->unsteady_tests->len == 0;
    return is_clean && bounds->len > 0 ? 1.0 / BUDGET_DIVISOR : 0;
}

void long_delays_search(search *done)
{
    g_autoptr(GArray) bounds = bounds_to_search(done);
    size_t runs = MIN(done->budget / BUDGET_DIVISOR, done->budget - done->run_count);
    for (guint i = 0; i < bounds->len && runs / bounds->len > 1 && goes_on(done); i++) {
        double left_s = done->time_limit_s - search_elapsed_s(done);
        if (done->time_limit_s > 0 && left_s <= 0)
            break;
        double time_s = MIN(done->time_limit_s / BUDGET_DIVISOR / bounds->len, MAX(left_s, 0));
        search_within(done, g_array_index(bounds, uint32_t, i), runs / bounds->len, time_s);
    }
    if (done->runs->error)
        done->verdict = VERDICT_STOPPED;
}
