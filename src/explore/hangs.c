#include "hangs.h"

#include "schedule/processes.h"

enum {
    LOOK_INTERVAL_US = 100000,
    /* After a longer one, explore itself has been stopped. */
    MAX_INTERVAL_US = 1000000,
    /* A run gets this many times what the baseline took, and the allowance on top. */
    BASELINE_FACTOR = 10,
    TIMEOUT_ALLOWANCE_S = 5,
    SPIN_ALLOWANCE_US = 500000,
    STUCK_ALLOWANCE_US = 200000,
    /* No excuse holds for longer than this many time limits. */
    PATIENCE_FACTOR = 15,
};

double hang_timeout_s(const run_result *baseline)
{
    gint64 timeout_s = BASELINE_FACTOR * baseline->wall_us / G_USEC_PER_SEC + TIMEOUT_ALLOWANCE_S;
    return (double)timeout_s;
}

static bool is_none(pid_t pid)
{
    (void)pid;
    return false;
}

static void look(hang_watch *watch, gint64 interval_us, pid_t keeper, const run_log *log)
{
    process_survey tree = {0};
    process_survey_descendants(keeper, is_none, &tree);
    /* The sum falls when a process ends. */
    gint64 used_us = MAX(tree.processor_us - watch->processor_us, 0);
    gint64 charge_us = tree.is_at_work ? MIN(used_us, interval_us) : interval_us;
    watch->processor_us = tree.processor_us;
    watch->charged_us += charge_us;
    watch->spun_us += used_us;
    watch->stuck_us = log->is_stuck ? watch->stuck_us + charge_us : 0;
    size_t progress = log->effects.progress + log->test_count;
    if (progress != watch->progress)
        watch->charged_us = watch->spun_us = watch->stuck_us = 0;
    watch->progress = progress;
}

hang_kind hang_find(hang_watch *watch, const runner *limits, pid_t keeper, const run_log *log)
{
    gint64 age_us = g_get_monotonic_time() - watch->start_us;
    double timeout_us = limits->timeout_s * G_USEC_PER_SEC;
    if (log->test_count != watch->test_count)
        watch->last_test_us = age_us;
    watch->test_count = log->test_count;
    if (limits->is_timeout_given
            ? (double)age_us > timeout_us
            : (double)(age_us - watch->last_test_us) > timeout_us * PATIENCE_FACTOR)
        return HANG_TIMED_OUT;
    if (limits->is_timeout_given || age_us - watch->looked_us < LOOK_INTERVAL_US)
        return HANG_NONE;
    look(watch, MIN(age_us - watch->looked_us, MAX_INTERVAL_US), keeper, log);
    watch->looked_us = age_us;

    const run_result *baseline = limits->baseline;
    if (baseline && watch->stuck_us > 2 * baseline->wall_us + STUCK_ALLOWANCE_US)
        return HANG_STUCK;
    if (baseline && watch->spun_us > BASELINE_FACTOR * baseline->processor_us + SPIN_ALLOWANCE_US)
        return HANG_SPINNING;
    return (double)watch->charged_us > timeout_us ? HANG_TIMED_OUT : HANG_NONE;
}
