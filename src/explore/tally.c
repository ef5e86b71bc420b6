#include "tally.h"

#include "failures.h"

static outcome *find_outcome(const search *self, const run_result *result)
{
    for (guint i = 0; i < self->outcomes->len; i++) {
        outcome *known = &g_array_index(self->outcomes, outcome, i);
        if (known->status == result->status && g_bytes_equal(known->output, result->output))
            return known;
    }
    return NULL;
}

GPtrArray *tally_new_failures(const tally *state, const run_result *result)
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

uint64_t tally_first_new_failure(const tally *state, const run_result *result)
{
    g_autoptr(GPtrArray) failed = tally_new_failures(state, result);
    return failed->len > 0 ? ((logged_test *)failed->pdata[0])->key : 0;
}

bool tally_stands_out(const tally *state, const run_result *result)
{
    const search *self = state->self;
    if (self->compares_outputs)
        return !find_outcome(self, result);
    uint64_t cut = test_cut_short(result, self->baseline);
    return tally_first_new_failure(state, result) ||
           (fails_outside_tests(result, self->baseline) &&
            !(cut && lines_is_settled(state->lines, cut)));
}

void forget_tests(run_result *result)
{
    result->test_count = 0;
    for (size_t i = 0; i < result->log_count; i++)
        result->log[i].test = 0;
}

void tally_gap(search *self, note_kind kind)
{
    run_notes_merge(self->uncovered, &(run_note){.kind = kind});
}

static void collect_gaps(search *self, const run_result *result)
{
    for (size_t i = 0; i < result->note_count; i++)
        if (is_gap(result->notes[i].kind))
            run_notes_merge(self->uncovered, &result->notes[i]);
    if (result->log_count == MAX_LOG_ENTRIES)
        tally_gap(self, NOTE_FULL_LOG);
}

void tally_outcome(search *self, const run_result *result)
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

void tally_run(tally *state, run_result *result)
{
    if (!search_is_of_suite(state->self))
        forget_tests(result);
    lines_learn(state->lines, result);
    tally_outcome(state->self, result);
}
