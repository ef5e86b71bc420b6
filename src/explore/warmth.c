#include "warmth.h"

#include "trunk.h"

enum {
    /* A shorter search would not repay the warm processes. */
    LEAST_WARM_RUNS = 8,
    /* A longer run gains more from the engine's threads, which a warm process cannot have. */
    MOST_WARM_PROCESSOR_US = 250000,
    /* The same for a trunk, which saves far more. */
    MOST_TRUNK_PROCESSOR_US = 10000000,
};

static bool go_alike(const run_result *a, const run_result *b, bool compares_output)
{
    if (!run_results_end_alike(a, b) || a->log_count != b->log_count)
        return false;
    for (size_t i = 0; i < a->log_count; i++)
        if (a->log[i].type != b->log[i].type || a->log[i].key != b->log[i].key ||
            a->log[i].time_ns != b->log[i].time_ns)
            return false;
    return !compares_output ||
           (g_bytes_equal(a->output, b->output) && g_bytes_equal(a->errors, b->errors));
}

static bool try_trunks(runner *self)
{
    const run_result *baseline = self->baseline;
    if (!baseline->has_checkpoint || baseline->processor_us > MOST_TRUNK_PROCESSOR_US)
        return false;
    self->trunks = g_new0(trunk, self->trunk_count = self->jobs);
    schedule plan = schedule_without_arrivals(baseline->plan);
    g_autoptr(run_result) forked = runner_run_one(self, true, &plan);
    bool is_fork = forked && forked->has_checkpoint, compares_output = self->fixed_date_ms != 0;
    if (is_fork && go_alike(baseline, forked, compares_output))
        return true;
    /* A runner that fills its caches reads the clock more often, and the baseline may have. */
    g_autoptr(run_result) cold = is_fork ? runner_run_one(self, false, &plan) : NULL;
    if (cold && go_alike(cold, forked, compares_output))
        return true;
    runner_close(self);
    return false;
}

static void try_warmth(runner *self)
{
    const run_result *baseline = self->baseline;
    self->warmth = try_trunks(self) ? WARMTH_USED : WARMTH_REFUSED;
    /* A warm process that cannot start looks like a run that fails. */
    if (self->trunks || baseline->status != 0 || baseline->processor_us > MOST_WARM_PROCESSOR_US)
        return;
    self->warm_keepers = g_new0(keeper, self->warm_keeper_count = self->jobs);
    g_autoptr(run_result) warm = runner_run_one(self, true, &baseline->plan);
    if (warm && go_alike(baseline, warm, self->fixed_date_ms != 0))
        self->warmth = WARMTH_USED;
    else
        runner_close(self);
}

bool warmth_is_used(runner *self, size_t count)
{
    self->planned_count += count;
    if (self->warmth == WARMTH_UNTRIED && self->baseline && self->planned_count >= LEAST_WARM_RUNS)
        try_warmth(self);
    return self->warmth == WARMTH_USED;
}

void runner_close(runner *self)
{
    while (self->warm_keeper_count > 0)
        keeper_close(&self->warm_keepers[--self->warm_keeper_count]);
    g_free(g_steal_pointer(&self->warm_keepers));
    while (self->trunk_count > 0)
        trunk_close(&self->trunks[--self->trunk_count]);
    g_free(g_steal_pointer(&self->trunks));
    self->warmth = WARMTH_REFUSED;
}
