#include "search.h"

#include "explain.h"
#include "missing_apis.h"
#include "sampler.h"
#include "shrink.h"

#include <string.h>

/* Schedules are chosen a wave at a time, so that the search does not depend on which run ends
 * first. */
enum { MIN_WAVE = 16, WAVE_PER_JOB = 4 };

typedef struct {
    search *self;
    frontier *ahead;
    sampler *dice;
    bool is_random;
    size_t done; /* of the wave */
    run_result *suspect;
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

static bool stands_out(const search *self, const run_result *result)
{
    return self->compares_outputs ? !find_outcome(self, result) : result->status != 0;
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

static void count_run(progress *state, const run_result *result)
{
    search *self = state->self;
    outcome *known = find_outcome(self, result);
    if (known)
        known->count++;
    else
        g_array_append_vals(
            self->outcomes,
            &(outcome){g_bytes_ref(result->output), result->status, result->hang, 1}, 1);
    if (!state->is_random)
        frontier_add_successors(state->ahead, result);
    collect_gaps(self, result);
    sampler_learn(state->dice, result);
    self->on_progress(self);
}

static bool on_result(void *data, run_result *result)
{
    progress *state = data;
    state->done++;
    state->self->run_count++;
    state->self->random_count += state->is_random;
    if (stands_out(state->self, result)) {
        state->suspect = result;
        return false;
    }
    count_run(state, result);
    run_result_free(result);
    return true;
}

static bool repeats_alone(search *self, const run_result *suspect)
{
    g_autoptr(run_result) again = runner_run_alone(self->runs, &suspect->plan);
    return again && shows_same(suspect, again) &&
           (!self->compares_outputs || g_bytes_equal(suspect->output, again->output));
}

/* What does not repeat alone was disturbed by another run, so from then on they go one at a time.
 */
static void judge_suspect(progress *state)
{
    search *self = state->self;
    g_autoptr(run_result) suspect = g_steal_pointer(&state->suspect);
    if (!repeats_alone(self, suspect)) {
        self->unconfirmed_count += !self->runs->interrupted_by;
        self->runs->jobs = 1;
        schedule plan = schedule_without_arrivals(suspect->plan);
        run_result_free(suspect);
        suspect = runner_run_alone(self->runs, &plan);
        if (!suspect || (stands_out(self, suspect) && !repeats_alone(self, suspect))) {
            frontier_note_gap(state->ahead, plan.departure_count);
            return;
        }
    }
    /* A failure says more than another output. */
    int usual = self->baseline->status;
    bool is_best = stands_out(self, suspect) &&
                   (!self->finding || (self->finding->status == usual && suspect->status != usual));
    count_run(state, suspect);
    if (is_best) {
        run_result_free(self->finding);
        self->finding = g_steal_pointer(&suspect);
    }
}

static bool goes_on(const search *self)
{
    return !self->runs->error && !self->runs->interrupted_by &&
           (!self->finding || self->compares_outputs);
}

/* A level that the budget cannot cover gets up to half of it, and then chance gets the rest. */
static size_t choose_wave(progress *state, schedule *wave, size_t capacity)
{
    const search *self = state->self;
    size_t left = self->budget - self->run_count, level = frontier_level(state->ahead), count = 0;
    state->is_random |=
        frontier_level_size(state->ahead) > left && self->run_count >= self->budget / 2;
    for (; count < MIN(capacity, left); count++)
        if (state->is_random ? !sampler_draw(state->dice, &wave[count])
                             : frontier_level(state->ahead) != level ||
                                   !frontier_take(state->ahead, &wave[count]))
            break;
    return count;
}

static void run_waves(progress *state)
{
    search *self = state->self;
    size_t capacity = MAX(MIN_WAVE, WAVE_PER_JOB * self->runs->jobs);
    schedule *wave = g_new(schedule, capacity);
    for (size_t count, level; level = frontier_level(state->ahead),
                              goes_on(self) && (count = choose_wave(state, wave, capacity)) > 0;) {
        for (state->done = 0; goes_on(self) && state->done < count;) {
            runner_run(self->runs, wave + state->done, count - state->done, on_result, state);
            if (state->suspect)
                judge_suspect(state);
        }
        if (state->done < count && !state->is_random) {
            frontier_note_gap(state->ahead, level);
            note_gap(self, NOTE_RUNS_LEFT);
        }
    }
    g_free(wave);
    size_t level = frontier_level(state->ahead);
    size_t gap = MIN(frontier_lowest_gap(state->ahead), level ? level : SIZE_MAX);
    self->covered_level = gap == SIZE_MAX ? 0 : MAX(gap, 1) - 1;
    if (level || self->runs->interrupted_by)
        note_gap(self, NOTE_RUNS_LEFT);
    if (self->unconfirmed_count > 0)
        note_gap(self, NOTE_UNREPEATED);
}

/* A run can leave files behind that break the next, which is no race. */
static bool baseline_repeats(search *self)
{
    g_autoptr(run_result) again = runner_run_alone(self->runs, &self->baseline->plan);
    if (!again ||
        (run_results_end_alike(self->baseline, again) &&
         (!self->compares_outputs || g_bytes_equal(self->baseline->output, again->output))))
        return true;
    run_result_free(self->finding);
    self->finding = g_steal_pointer(&again);
    return false;
}

static bool ran_no_test(const run_result *result)
{
    return run_result_has_note(result, NOTE_TESTS_WANTED) &&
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

static search_verdict conclude(search *self)
{
    if ((self->finding || self->unconfirmed_count > 0) && !baseline_repeats(self))
        return VERDICT_DOES_NOT_REPEAT;
    if (self->finding) {
        self->finding = shrink(self->runs, self->finding);
        self->reasons = explain(self->runs, self->finding, self->baseline);
    }
    if (self->runs->error)
        return VERDICT_STOPPED;
    if (self->finding)
        return VERDICT_FOUND;
    if (self->runs->interrupted_by)
        return VERDICT_INTERRUPTED;
    return ran_no_test(self->baseline) ? VERDICT_NO_TESTS : VERDICT_NONE_FOUND;
}

static void clear_outcome(gpointer element)
{
    g_bytes_unref(((outcome *)element)->output);
}

void search_run(search *self)
{
    self->outcomes = g_array_new(FALSE, FALSE, sizeof(outcome));
    g_array_set_clear_func(self->outcomes, clear_outcome);
    schedule plan = {.max_delay_ms = self->max_delay_ms, .has_seed = true, .seed = self->seed};
    self->uncovered = g_new0(run_notes, 1);
    runner_hold_signals(self->runs);
    if (!(self->baseline = runner_run_alone(self->runs, &plan))) {
        self->verdict = self->runs->error ? VERDICT_STOPPED : VERDICT_INTERRUPTED;
        note_gap(self, NOTE_RUNS_LEFT);
        return;
    }

    progress state = {.self = self,
                      .ahead = frontier_new(self->budget, self->share, self->uncovered),
                      .dice = sampler_new(hash_add(self->seed, self->share.index))};
    self->run_count = 1;
    count_run(&state, self->baseline);
    if (found_no_test_file(self->baseline)) {
        self->verdict = VERDICT_NO_TESTS;
    } else if (self->baseline->hang ||
               (self->baseline->status != 0 &&
                (!self->compares_outputs || fails_for_missing_api(self->baseline)))) {
        self->verdict = VERDICT_FAILS_BY_DEFAULT;
    } else {
        if (self->guesses_hangs)
            runner_expect_like(self->runs, self->baseline);
        run_waves(&state);
        self->verdict = conclude(self);
        self->is_exhausted = self->uncovered->count == 0 && (self->verdict == VERDICT_NONE_FOUND ||
                                                             self->verdict == VERDICT_FOUND);
    }
    frontier_free(state.ahead);
    sampler_free(state.dice);
}

void search_close(search *self)
{
    g_array_unref(self->outcomes);
    run_result_free(self->baseline);
    run_result_free(self->finding);
    g_strfreev(self->reasons);
    g_free(self->uncovered);
}
