#include "suspects.h"

#include "failures.h"
#include "parts.h"

bool baseline_repeats(tally *state)
{
    search *self = state->self;
    g_autoptr(run_result) again = runner_run_alone(self->runs, &self->baseline->plan);
    /* A server may have answered the first run otherwise, as when that made a table. */
    if (again && self->baseline->plan.arrival_count > 0 &&
        !run_results_end_alike(self->baseline, again)) {
        schedule afresh = schedule_without_arrivals(self->baseline->plan);
        run_result_free(again);
        again = runner_run_alone(self->runs, &afresh);
    }
    if (!again)
        return true;
    g_autoptr(GPtrArray) failed = tally_new_failures(state, again);
    for (guint i = 0; i < failed->len; i++) {
        g_array_append_vals(self->unsteady_tests, failed->pdata[i], 1);
        lines_settle(state->lines, ((logged_test *)failed->pdata[i])->key);
    }
    if (search_is_of_suite(self)
            ? !fails_outside_tests(again, self->baseline)
            : run_results_end_alike(self->baseline, again) &&
                  (!self->compares_outputs || g_bytes_equal(self->baseline->output, again->output)))
        return true;
    run_result_free(self->repeat);
    self->repeat = g_steal_pointer(&again);
    return false;
}

static bool repeats_alone(const tally *state, const run_result *suspect)
{
    const search *self = state->self;
    g_autoptr(run_result) again = runner_run_alone(self->runs, &suspect->plan);
    uint64_t test = tally_first_new_failure(state, suspect);
    if (!again || test)
        return again && test_has_failed(again, test);
    return shows_same(suspect, again) &&
           (!self->compares_outputs || g_bytes_equal(suspect->output, again->output));
}

/* A test that falls with another is listed there, and needs no schedule of its own. */
static void settle_findings(tally *state, guint first)
{
    GPtrArray *findings = state->self->findings;
    if (findings->len > first)
        state->self->runs_to_find = state->self->run_count;
    for (guint i = first; i < findings->len; i++) {
        const finding *found = findings->pdata[i];
        /* Any of a file's cases may break the file, or the run, in a way of its own. */
        const logged_test *test = finding_test(found);
        lines_settle(state->lines, test && *test->name ? test->key : found->delayed_test);
    }
    for (guint i = first; i < findings->len; i++) {
        finding *found = findings->pdata[i];
        g_autoptr(GPtrArray) failed = tally_new_failures(state, found->run);
        for (guint j = 0; j < failed->len; j++) {
            logged_test *other = failed->pdata[j];
            if (!*other->name)
                continue;
            g_ptr_array_add(found->also_failed, other);
            lines_settle(state->lines, other->key);
        }
    }
}

/* Most tests that fail do so by their own departures. */
static void look_for_own_races(tally *state, const run_result *suspect)
{
    search *self = state->self;
    if (!baseline_repeats(state))
        return;
    g_autoptr(GPtrArray) failed = tally_new_failures(state, suspect);
    guint first = self->findings->len;
    find_own_races(self->runs, self->baseline, suspect, failed, self->findings);
    settle_findings(state, first);
}

static void look_for_race(tally *state, const run_result *suspect)
{
    search *self = state->self;
    uint64_t test = tally_first_new_failure(state, suspect);
    finding *found = find_race(self->runs, self->baseline, suspect, test);
    state->must_repeat_baseline |= !test;
    if (found) {
        g_ptr_array_add(self->findings, found);
        settle_findings(state, self->findings->len - 1);
    } else if (!runner_has_stopped(self->runs)) {
        tally_gap(self, NOTE_ADDED_UP);
        lines_share_less(state->lines, &suspect->plan);
    }
}

/*
 * What does not repeat alone was disturbed by another run, so from then on they go one at a time.
 * Takes `suspect`, and returns a run of its plan that can be trusted, or NULL.
 */
static run_result *confirm(tally *state, run_result *suspect)
{
    search *self = state->self;
    if (repeats_alone(state, suspect))
        return suspect;
    self->unconfirmed_count += !self->runs->interrupted_by;
    state->must_repeat_baseline = true;
    self->runs->jobs = 1;
    schedule plan = schedule_without_arrivals(suspect->plan);
    run_result_free(suspect);
    g_autoptr(run_result) fresh = runner_run_alone(self->runs, &plan);
    if (fresh && (!tally_stands_out(state, fresh) || repeats_alone(state, fresh)))
        return g_steal_pointer(&fresh);
    lines_give_up(state->lines, &plan);
    return NULL;
}

/* Takes `result`. A failure says more than another output. */
static void count_other_output(tally *state, run_result *result)
{
    int usual = state->self->baseline->status;
    const run_result *best = state->other_output;
    bool is_best = !best || (best->status == usual && result->status != usual);
    tally_run(state, result);
    run_result_free(is_best ? state->other_output : result);
    if (!is_best)
        return;
    state->other_output = result;
    state->self->runs_to_find = state->self->run_count;
}

/* One failure can hide another, so the tests that shared the run make their try again. */
static void count_failed_run(tally *state, run_result *result)
{
    g_autoptr(GArray) sharers = tests_of_plan(&result->plan);
    if (sharers->len <= 1) {
        tally_run(state, result);
        return;
    }
    lines_put_back(state->lines, &result->plan);
    tally_outcome(state->self, result);
}

void judge_suspect(tally *state)
{
    search *self = state->self;
    g_autoptr(run_result) suspect = g_steal_pointer(&state->suspect);
    if (tally_first_new_failure(state, suspect)) {
        guint known = self->findings->len + self->unsteady_tests->len;
        look_for_own_races(state, suspect);
        if (self->repeat || self->findings->len + self->unsteady_tests->len > known) {
            lines_put_back(state->lines, &suspect->plan);
            tally_outcome(self, suspect);
            return;
        }
    }
    if (!(suspect = confirm(state, suspect)))
        return;
    if (!tally_stands_out(state, suspect)) {
        tally_run(state, suspect);
    } else if (self->compares_outputs) {
        count_other_output(state, g_steal_pointer(&suspect));
    } else {
        look_for_race(state, suspect);
        count_failed_run(state, suspect);
    }
}
