#include "search.h"

#include "choices.h"
#include "failures.h"
#include "long_delays.h"
#include "missing_apis.h"
#include "suspects.h"

#include <string.h>

/* Schedules are chosen a wave at a time, so that the search does not depend on which run ends
 * first. Waves grow with the search, to keep many jobs busy, and never with the number of those. */
enum { MIN_WAVE = 16, MAX_WAVE = 256, RUNS_PER_PLACE_IN_WAVE = 8 };
/* Of a search that only time limits, so that it does not fill the memory. */
enum { MAX_WAITING_IN_TIMED_SEARCH = 200000 };
/* A test with few schedules at one level waits for the wave to end, so those of a suite are short.
 */
enum { SUITE_WAVE_DIVISOR = 2 };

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
    tally *state = data;
    state->done++;
    state->self->run_count++;
    state->self->random_count += lines_is_random(state->lines, &result->plan);
    if (tally_stands_out(state, result)) {
        state->suspect = result;
        return false;
    }
    tally_run(state, result);
    run_result_free(result);
    return has_time_left(state->self);
}

static bool goes_on(const tally *state)
{
    return !runner_has_stopped(state->self->runs) && !state->self->repeat &&
           lines_any_open(state->lines) && has_time_left(state->self);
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

static size_t choose_wave(tally *state, schedule *wave)
{
    const search *self = state->self;
    size_t capacity = CLAMP(self->run_count / RUNS_PER_PLACE_IN_WAVE, MIN_WAVE, MAX_WAVE) /
                      (search_is_of_suite(self) ? SUITE_WAVE_DIVISOR : 1);
    return lines_choose(state->lines, self->run_count, runs_left(self), wave, capacity);
}

static void run_waves(tally *state)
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
        tally_gap(self, NOTE_RUNS_LEFT);
    if (self->unconfirmed_count > 0)
        tally_gap(self, NOTE_UNREPEATED);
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

static search_verdict conclude(tally *state)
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

static void settle_baseline(tally *state)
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
        tally_gap(self, NOTE_RUNS_LEFT);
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
    tally state = {.self = self,
                   .lines =
                       lines_new(self->baseline, strategy_named(self->strategy_name), settings)};
    self->run_count = 1;
    tally_run(&state, self->baseline);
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
