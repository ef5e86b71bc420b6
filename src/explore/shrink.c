#include "shrink.h"

#include "choices.h"

#include <string.h>

void plan_remove(schedule *plan, size_t index)
{
    departure *gap = &plan->departures[index];
    memmove(gap, gap + 1, (--plan->departure_count - index) * sizeof *gap);
}

static bool is_unmet(const run_result *result, size_t index)
{
    for (const log_entry *entry = result->log; entry < result->log + result->log_count; entry++)
        if (entry->type == LOG_RELEASED && entry->key == index)
            return entry->is_unmet;
    return false;
}

/* A hold that ran out of time is the same as one that waits for nothing, and a replay needs that.
 */
static void forget_unmet_ends(run_result *result)
{
    for (size_t i = 0; i < result->plan.departure_count; i++)
        if (is_unmet(result, i)) {
            result->plan.departures[i].until = 0;
            result->plan.departures[i].until_subject = NULL;
        }
}

/* Its plan, for a fresh run: without arrivals, and without the departures that it never came to. */
static schedule plan_to_repeat(const run_result *result)
{
    schedule plan = schedule_without_arrivals(result->plan);
    plan.departure_count = 0;
    for (const log_entry *entry = result->log; entry < result->log + result->log_count; entry++)
        if (entry->type == LOG_DEPARTED && entry->key < result->plan.departure_count &&
            plan.departure_count < MAX_DEPARTURES)
            plan.departures[plan.departure_count++] = result->plan.departures[entry->key];
    /* Past the end of a full log, nothing is known. */
    if (result->log_count == MAX_LOG_ENTRIES &&
        plan.departure_count < result->plan.departure_count) {
        memcpy(plan.departures, result->plan.departures, sizeof plan.departures);
        plan.departure_count = result->plan.departure_count;
    }
    return plan;
}

static bool try_plan(inquiry *asking, run_result **best, const schedule *plan)
{
    run_result *result = inquiry_ask(asking, plan);
    if (!inquiry_is_shown_by(asking, result))
        return false;
    forget_unmet_ends(result);
    *best = result;
    return true;
}

static bool drop_one(inquiry *asking, run_result **best)
{
    const schedule whole = plan_to_repeat(*best);
    for (size_t i = whole.departure_count; whole.departure_count > 1 && i-- > 0;) {
        schedule plan = whole;
        plan_remove(&plan, i);
        if (try_plan(asking, best, &plan))
            return true;
    }
    return false;
}

/* Two short holds can add up to what one long one does. */
static bool keep_one_long_hold(inquiry *asking, run_result **best)
{
    const schedule whole = plan_to_repeat(*best);
    for (size_t i = 0; whole.departure_count > 1 && i < whole.departure_count; i++)
        for (size_t j = 0; is_hold(whole.departures[i].kind) &&
                           whole.departures[i].ms < whole.max_delay_ms && j < whole.departure_count;
             j++) {
            schedule plan = whole;
            plan.departures[i].ms = plan.max_delay_ms;
            plan_remove(&plan, j);
            if (i != j && try_plan(asking, best, &plan))
                return true;
        }
    return false;
}

/* In a test, a request most often races with the first of the user's that overtook it. */
static size_t likeliest_end(const run_result *result, const GArray *ends)
{
    for (guint i = 0; i < ends->len; i++) {
        const log_entry *entry = &result->log[g_array_index(ends, choice, i).place];
        if (entry->test && entry->type == LOG_STEP && entry->is_users)
            return i;
    }
    return SIZE_MAX;
}

/* Bisects what overtook it, for the first thing that has to. */
static void end_hold_sooner(inquiry *asking, run_result **best, size_t index)
{
    g_autoptr(GArray) ends = choices_of_hold(*best, index, false);
    size_t guess = likeliest_end(*best, ends);
    for (size_t low = 0, high = ends->len; low < high;) {
        size_t middle = low <= guess && guess < high ? guess
                        : guess == high              ? guess - 1
                                                     : (low + high) / 2;
        schedule plan = schedule_without_arrivals((*best)->plan);
        plan.departures[index] = g_array_index(ends, choice, middle).taken;
        if (try_plan(asking, best, &plan))
            high = middle;
        else
            low = middle + 1;
    }
}

/* If the run died before the held thing came, where it died says more than the first that overtook.
 */
static void end_hold_at_death(inquiry *asking, run_result **best, size_t index)
{
    schedule plan = schedule_without_arrivals((*best)->plan);
    departure *hold = &plan.departures[index];
    const log_entry *entry = entry_with_key(*best, hold->until);
    const log_entry *end = (*best)->log + (*best)->log_count;
    if (!hold->until || !entry || entry_with_key(*best, hold->key) ||
        end[-1].poll > entry->poll + 1)
        return;
    const log_entry *held = (*best)->log + place_of_departure(*best, index);
    for (; held < end && entry < end; entry++)
        if (entry->type == LOG_CALLBACK && entry->age_rank == held->age_rank) {
            return;
        } else if (entry->type == LOG_CALLBACK && entry->is_users) {
            hold->until = entry->key;
            hold->until_subject = subject_intern(&entry->subject);
        }
    if (hold->until != (*best)->plan.departures[index].until)
        try_plan(asking, best, &plan);
}

run_result *shrink(inquiry *asking, run_result *finding)
{
    forget_unmet_ends(finding);
    while (drop_one(asking, &finding) || keep_one_long_hold(asking, &finding))
        continue;
    schedule taken = plan_to_repeat(finding);
    if (taken.departure_count < finding->plan.departure_count)
        try_plan(asking, &finding, &taken);
    for (size_t i = 0; i < finding->plan.departure_count; i++)
        if (is_hold(finding->plan.departures[i].kind)) {
            end_hold_sooner(asking, &finding, i);
            end_hold_at_death(asking, &finding, i);
        }
    return finding;
}
