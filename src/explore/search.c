#include "search.h"

#include "choices.h"
#include "failures.h"
#include "lines.h"
#include "long_delays.h"
#include "missing_apis.h"

#include <string.h>

/* Schedules are chosen a wave at a time, so that the search does not depend on which run ends
 * first. Waves grow with the search, to keep many jobs busy, and never with the number of those. */
enum { MIN_WAVE = 16, MAX_WAVE = 256, RUNS_PER_PLACE_IN_WAVE = 8 };
/* Of a search that only time limits, so that it does not fill the memory. */
enum { MAX_WAITING_IN_TIMED_SEARCH = 200000 };
/* A test with few schedules at one level waits for the wave to end, so those of a suite are short.
 */
enum { SUITE_WAVE_DIVISOR = 2 };

typedef struct {
    search *self;
    lines *lines;
    size_t done; /* of the wave */
    run_result *suspect;
    run_result *other_output; /* the best so far, when outputs are compared */
    bool must_repeat_baseline;
} progress;

static outcome *find_outcome(const search *self, const run_result *result)
{
    for (guint i = 0; i < self->outcomes->len; i++) {
        outcome *known = &g_array_index(self->outcomes, outcome, i);
        if (known->status == result->status && g_bytes_equal(known->output, result->output))
            return known;
    }
    return NULL;
}

/* The tests that have failed in it and are not known to. */
static GPtrArray *new_failures(const progress *state, const run_result *result)
{
    const search *self = state->self;
    GPtrArray *failed =
        search_is_of_suite(self) && result->status != 0 ? failed_tests(result) : g_ptr_array_new();
    for (guint i = failed->len; i-- > 0;) {
        uint64_t test = ((logged_test *)failed->pdata[i])->key;
        if (lines_is_settled(state->lines, test) || test_has_failed(self->baseline, test))
            g_ptr_array_remove_index(failed, i);
    }
    return failed;
}

/* 0 if there is none. */
static uint64_t first_new_failure(const progress *state, const run_result *result)
{
    g_autoptr(GPtrArray) failed = new_failures(state, result);
    return failed->len > 0 ? ((logged_test *)failed->pdata[0])->key : 0;
}

static bool stands_out(const progress *state, const run_result *result)
{
    const search *self = state->self;
    if (self->compares_outputs)
        return !find_outcome(self, result);
    uint64_t cut = test_cut_short(result, self->baseline);
    return first_new_failure(state, result) || (fails_outside_tests(result, self->baseline) &&
                                                !(cut && lines_is_settled(state->lines, cut)));
}

/* Outputs are those of the whole program, so it is then searched as one. */
static void forget_tests(run_result *result)
{
    result->test_count = 0;
    for (size_t i = 0; i < result->log_count; i++)
        result->log[i].test = 0;
}

static void note_gap(search *self, note_kind kind)
{
    run_notes_merge(self->uncovered, &(run_note){.kind = kind});
}

static void collect_gaps(search *self, const run_result *result)
{
    for (size_t i = 0; i < result->note_count; i++)
        if (is_gap(result->notes[i].kind))
            run_notes_merge(self->uncovered, &result->notes[i]);
    if (result->log_count == MAX_LOG_ENTRIES)
        note_gap(self, NOTE_FULL_LOG);
}

static void count_outcome(search *self, const run_result *result)
{
    outcome *known = find_outcome(self, result);
    if (known)
        known->count++;
    else
        g_array_append_vals(
            self->outcomes,
            &(outcome){g_bytes_ref(result->output), result->status, result->hang, 1}, 1);
    collect_gaps(self, result);
    self->on_progress(self);
}

static void count_run(progress *state, run_result *result)
{
    if (!search_is_of_suite(state->self))
        forget_tests(result);
    lines_learn(state->lines, result);
    count_outcome(state->self, result);
}

static double own_time_s(const search *self)
{
    return self->time_limit_s * (1 - long_delays_share(self));
}

static bool has_time_left(search *self)
{
    self->is_out_of_time = self->time_limit_s > 0 && search_elapsed_s(self) >= own_time_s(self);
    return !self->is_out_of_time;
}

static bool on_result(void *data, run_result *result)
{
    progress *state = data;
    state->done++;
    state->self->run_count++;
    state->self->random_count += lines_is_random(state->lines, &result->plan);
    if (stands_out(state, result)) {
        state->suspect = result;
        return false;
    }
    count_run(state, result);
    run_result_free(result);
    return has_time_left(state->self);
}

/* ---- A run that stands out ---- */

static bool has_stopped(const search *self)
{
    return self->runs->error || self->runs->interrupted_by;
}

/* A run can leave files behind that break the next, which is no race. */
static bool baseline_repeats(progress *state)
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
    g_autoptr(GPtrArray) failed = new_failures(state, again);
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

static bool repeats_alone(const progress *state, const run_result *suspect)
{
    const search *self = state->self;
    g_autoptr(run_result) again = runner_run_alone(self->runs, &suspect->plan);
    uint64_t test = first_new_failure(state, suspect);
    if (!again || test)
        return again && test_has_failed(again, test);
    return shows_same(suspect, again) &&
           (!self->compares_outputs || g_bytes_equal(suspect->output, again->output));
}

/* A test that falls with another is listed there, and needs no schedule of its own. */
static void settle_findings(progress *state, guint first)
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
        g_autoptr(GPtrArray) failed = new_failures(state, found->run);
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
static void look_for_own_races(progress *state, const run_result *suspect)
{
    search *self = state->self;
    if (!baseline_repeats(state))
        return;
    g_autoptr(GPtrArray) failed = new_failures(state, suspect);
    guint first = self->findings->len;
    find_own_races(self->runs, self->baseline, suspect, failed, self->findings);
    settle_findings(state, first);
}

static void look_for_race(progress *state, const run_result *suspect)
{
    search *self = state->self;
    uint64_t test = first_new_failure(state, suspect);
    finding *found = find_race(self->runs, self->baseline, suspect, test);
    state->must_repeat_baseline |= !test;
    if (found) {
        g_ptr_array_add(self->findings, found);
        settle_findings(state, self->findings->len - 1);
    } else if (!has_stopped(self)) {
        note_gap(self, NOTE_ADDED_UP);
        lines_share_less(state->lines, &suspect->plan);
    }
}

/*
 * What does not repeat alone was disturbed by another run, so from then on they go one at a time.
 * Takes `suspect`, and returns a run of its plan that can be trusted, or NULL.
 */
static run_result *confirm(progress *state, run_result *suspect)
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
    if (fresh && (!stands_out(state, fresh) || repeats_alone(state, fresh)))
        return g_steal_pointer(&fresh);
    lines_give_up(state->lines, &plan);
    return NULL;
}

/* Takes `result`. A failure says more than another output. */
static void count_other_output(progress *state, run_result *result)
{
    int usual = state->self->baseline->status;
    const run_result *best = state->other_output;
    bool is_best = !best || (best->status == usual && result->status != usual);
    count_run(state, result);
    run_result_free(is_best ? state->other_output : result);
    if (!is_best)
        return;
    state->other_output = result;
    state->self->runs_to_find = state->self->run_count;
}

/* One failure can hide another, so the tests that shared the run make their try again. */
static void count_failed_run(progress *state, run_result *result)
{
    g_autoptr(GArray) sharers = tests_of_plan(&result->plan);
    if (sharers->len <= 1) {
        count_run(state, result);
        return;
    }
    lines_put_back(state->lines, &result->plan);
    count_outcome(state->self, result);
}

static void judge_suspect(progress *state)
{
    search *self = state->self;
    g_autoptr(run_result) suspect = g_steal_pointer(&state->suspect);
    if (first_new_failure(state, suspect)) {
        guint known = self->findings->len + self->unsteady_tests->len;
        look_for_own_races(state, suspect);
        if (self->repeat || self->findings->len + self->unsteady_tests->len > known) {
            lines_put_back(state->lines, &suspect->plan);
            count_outcome(self, suspect);
            return;
        }
    }
    if (!(suspect = confirm(state, suspect)))
        return;
    if (!stands_out(state, suspect)) {
        count_run(state, suspect);
    } else if (self->compares_outputs) {
        count_other_output(state, g_steal_pointer(&suspect));
    } else {
        look_for_race(state, suspect);
        count_failed_run(state, suspect);
    }
}

/* ---- The search ---- */

static bool goes_on(const progress *state)
{
    return !has_stopped(state->self) && !state->self->repeat && lines_any_open(state->lines) &&
           has_time_left(state->self);
}

/* Under a time limit it is a guess, from the rate so far. */
static size_t runs_left(const search *self)
{
    size_t left = self->budget - self->run_count;
    left -= MIN(left, (size_t)((double)self->budget * long_delays_share(self)));
    if (self->time_limit_s == 0)
        return left;
    double in_time = (double)self->run_count * (own_time_s(self) / search_elapsed_s(self) - 1);
    return (size_t)MIN((double)left, MAX(in_time, 1));
}

static size_t choose_wave(progress *state, schedule *wave)
{
    const search *self = state->self;
    size_t capacity = CLAMP(self->run_count / RUNS_PER_PLACE_IN_WAVE, MIN_WAVE, MAX_WAVE) /
                      (search_is_of_suite(self) ? SUITE_WAVE_DIVISOR : 1);
    return lines_choose(state->lines, self->run_count, runs_left(self), wave, capacity);
}

static void run_waves(progress *state)
{
    search *self = state->self;
    bool is_suite = search_is_of_suite(self);
    schedule *wave = g_new(schedule, MAX_WAVE);
    for (size_t count; goes_on(state) && (count = choose_wave(state, wave));) {
        state->done = 0;
        /* After a find in a suite, the rest of the wave has departures that are no longer wanted.
         */
        do {
            runner_run(self->runs, wave + state->done, count - state->done, on_result, state);
            if (state->suspect)
                judge_suspect(state);
        } while (!is_suite && goes_on(state) && state->done < count);
        for (size_t i = state->done; i < count; i++)
            lines_put_back(state->lines, &wave[i]);
    }
    g_free(wave);
    self->covered_level = lines_conclude(state->lines);
    self->has_tests_left = is_suite && lines_any_open(state->lines);
    if (self->runs->interrupted_by)
        note_gap(self, NOTE_RUNS_LEFT);
    if (self->unconfirmed_count > 0)
        note_gap(self, NOTE_UNREPEATED);
}

static bool ran_no_test(const run_result *result)
{
    for (const logged_test *test = result->tests; test < result->tests + result->test_count; test++)
        if (*test->name && test->outcome != TEST_SKIPPED)
            return false;
    /* A runner of a version that rondo does not know runs its tests unannounced. */
    for (size_t i = 0; result->test_count == 0 && i < result->log_count; i++)
        if (result->log[i].is_users && result->log[i].type == LOG_EVENT)
            return false;
    return (result->test_count > 0 || run_result_has_note(result, NOTE_TESTS_WANTED)) &&
           !run_result_has_note(result, NOTE_TEST_RAN);
}

/* `--test` fails, as in Node, if a file that it was given is not there. */
static bool found_no_test_file(const run_result *result)
{
    static const char complaint[] = "Could not find '";
    gsize size;
    const char *errors = g_bytes_get_data(result->errors, &size);
    return ran_no_test(result) && size > 0 && memmem(errors, size, complaint, strlen(complaint));
}

static search_verdict conclude(progress *state)
{
    search *self = state->self;
    if (!self->repeat && (state->other_output || state->must_repeat_baseline))
        baseline_repeats(state);
    if (self->repeat) {
        g_ptr_array_set_size(self->findings, 0);
        return VERDICT_DOES_NOT_REPEAT;
    }
    if (state->other_output)
        g_ptr_array_add(self->findings,
                        find_race(self->runs, self->baseline, state->other_output, 0));
    if (self->runs->error)
        return VERDICT_STOPPED;
    if (self->findings->len > 0)
        return VERDICT_FOUND;
    if (self->runs->interrupted_by)
        return VERDICT_INTERRUPTED;
    if (self->failing_tests->len > 0)
        return VERDICT_FAILS_BY_DEFAULT;
    if (self->unsteady_tests->len > 0)
        return VERDICT_DOES_NOT_REPEAT;
    return ran_no_test(self->baseline) ? VERDICT_NO_TESTS : VERDICT_NONE_FOUND;
}

static bool is_beyond_search(const search *self)
{
    const run_result *baseline = self->baseline;
    return baseline->hang || (fails_outside_tests(baseline, baseline) &&
                              (!self->compares_outputs || fails_for_missing_api(baseline)));
}

static void settle_baseline(progress *state)
{
    const run_result *baseline = state->self->baseline;
    g_autoptr(GPtrArray) failed = failed_tests(baseline);
    for (guint i = 0; baseline->status != 0 && i < failed->len; i++)
        g_array_append_vals(state->self->failing_tests, failed->pdata[i], 1);
    for (logged_test *test = baseline->tests; test < baseline->tests + baseline->test_count; test++)
        if (test->outcome == TEST_SKIPPED || test->outcome == TEST_FAILED)
            lines_settle(state->lines, test->key);
}

static void clear_outcome(gpointer element)
{
    g_bytes_unref(((outcome *)element)->output);
}

void search_run(search *self)
{
    self->began_us = g_get_monotonic_time();
    self->outcomes = g_array_new(FALSE, FALSE, sizeof(outcome));
    g_array_set_clear_func(self->outcomes, clear_outcome);
    self->findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    self->failing_tests = g_array_new(FALSE, FALSE, sizeof(logged_test));
    self->unsteady_tests = g_array_new(FALSE, FALSE, sizeof(logged_test));
    schedule plan = {.max_delay_ms = self->max_delay_ms, .has_seed = true, .seed = self->seed};
    self->uncovered = g_new0(run_notes, 1);
    self->long_delays = long_delays_new();
    runner_hold_signals(self->runs);
    if (!(self->baseline = runner_run_alone(self->runs, &plan))) {
        self->verdict = self->runs->error ? VERDICT_STOPPED : VERDICT_INTERRUPTED;
        note_gap(self, NOTE_RUNS_LEFT);
        return;
    }

    if (self->compares_outputs || self->baseline->test_count == 0)
        forget_tests(self->baseline);
    strategy_settings settings = {
        .max_waiting =
            self->time_limit_s > 0 ? MIN(self->budget, MAX_WAITING_IN_TIMED_SEARCH) : self->budget,
        .seed = self->seed,
        .share = self->share,
        .uncovered = self->uncovered};
    progress state = {.self = self,
                      .lines =
                          lines_new(self->baseline, strategy_named(self->strategy_name), settings)};
    self->run_count = 1;
    count_run(&state, self->baseline);
    if (found_no_test_file(self->baseline)) {
        self->verdict = VERDICT_NO_TESTS;
    } else if (is_beyond_search(self)) {
        self->verdict = VERDICT_FAILS_BY_DEFAULT;
    } else {
        if (self->guesses_hangs)
            runner_expect_like(self->runs, self->baseline);
        settle_baseline(&state);
        run_waves(&state);
        self->verdict = conclude(&state);
        long_delays_search(self);
        self->is_exhausted = self->uncovered->count == 0 && (self->verdict == VERDICT_NONE_FOUND ||
                                                             self->verdict == VERDICT_FOUND);
    }
    lines_free(state.lines);
    run_result_free(state.other_output);
}

void search_close(search *self)
{
    g_array_unref(self->outcomes);
    run_result_free(self->baseline);
    run_result_free(self->repeat);
    g_ptr_array_unref(self->findings);
    g_array_unref(self->long_delays);
    g_array_unref(self->failing_tests);
    g_array_unref(self->unsteady_tests);
    g_free(self->uncovered);
}
