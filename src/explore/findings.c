#include "findings.h"

#include "choices.h"
#include "explain.h"
#include "failures.h"
#include "parts.h"
#include "shrink.h"

typedef struct {
    inquiry asking;
    bool is_own; /* it sees only its test's part of each run, so it can share them */
    run_result *own_baseline;
    run_result *best; /* NULL unless the failure has repeated */
    explanation why;
    /* The latest run that it had to itself and that failed, and its answer from that. */
    run_result *unshared;
    const run_result *unshared_answer;
    story *told; /* of that run */
    const run_result *whole_baseline;
} case_file;

void finding_free(finding *self)
{
    run_result_free(self->run);
    g_strfreev(self->reasons);
    account_free(self->account);
    g_ptr_array_unref(self->also_failed);
    g_free(self->schedule_path);
    g_free(self);
}

const logged_test *finding_test(const finding *self)
{
    uint64_t victim = self->failed_test ? self->failed_test : self->cut_test;
    return test_with_key(self->run, victim ? victim : self->delayed_test);
}

static run_result *copy_run(const run_result *result)
{
    run_result *copy = g_memdup2(result, sizeof *result);
    g_bytes_ref(copy->output);
    g_bytes_ref(copy->errors);
    copy->plan.arrivals =
        g_memdup2(result->plan.arrivals, result->plan.arrival_count * sizeof(arrival));
    copy->log = g_memdup2(result->log, result->log_count * sizeof *result->log);
    copy->tests = g_memdup2(result->tests, result->test_count * sizeof *result->tests);
    copy->notes = g_memdup2(result->notes, result->note_count * sizeof *result->notes);
    return copy;
}

/* ---- Shrinking and explaining, in shared runs ---- */

/* Takes `first`. */
static case_file *open_case(uint64_t test, run_result *first, const run_result *baseline)
{
    case_file *opened = g_new0(case_file, 1);
    opened->asking.test = test;
    opened->asking.first = first;
    opened->asking.baseline = opened->whole_baseline = baseline;
    opened->asking.answers = g_ptr_array_new_with_free_func((GDestroyNotify)run_result_free);
    return opened;
}

static void close_case(gpointer data)
{
    case_file *closed = data;
    run_result_free(closed->asking.first);
    g_ptr_array_unref(closed->asking.answers);
    run_result_free(closed->own_baseline);
    run_result_free(closed->unshared);
    explanation_clear(&closed->why);
    story_free(closed->told);
    g_free(closed);
}

static void pursue(case_file *open)
{
    inquiry *asking = &open->asking;
    asking->asked = 0;
    asking->is_waiting = false;
    run_result *start = open->is_own ? inquiry_ask(asking, &asking->first->plan) : asking->first;
    if (open->is_own && !inquiry_is_shown_by(asking, start))
        return;
    open->best = shrink(asking, start);
    explanation_clear(&open->why);
    open->why = explain(asking, open->best);
}

static void pursue_all(runner *runs, case_file **cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pursue(cases[i]);
    for (;;) {
        schedule plan = plan_emptied(&cases[0]->asking.first->plan);
        g_autoptr(GPtrArray) served = g_ptr_array_new();
        for (size_t i = 0; i < count; i++) {
            const inquiry *next = &cases[i]->asking;
            if (next->is_waiting &&
                plan_join(&plan, next->wanted.departures, next->wanted.departure_count))
                g_ptr_array_add(served, cases[i]);
        }
        if (served->len == 0)
            return;
        story *told = NULL;
        g_autoptr(run_result) result =
            served->len == 1 ? run_for_story(runs, &plan, &told) : runner_run_alone(runs, &plan);
        for (guint i = 0; result && i < served->len; i++) {
            case_file *open = served->pdata[i];
            run_result *answer =
                open->is_own ? part_of_run(result, open->asking.test) : copy_run(result);
            g_ptr_array_add(open->asking.answers, answer);
            if (served->len == 1 && inquiry_is_shown_by(&open->asking, answer)) {
                run_result_free(open->unshared);
                open->unshared = copy_run(result);
                open->unshared_answer = answer;
                story_free(open->told);
                open->told = g_steal_pointer(&told);
            }
            pursue(open);
        }
        story_free(told);
        if (!result)
            return;
    }
}

/* ---- The schedule ---- */

/* What came from outside in other tests would only make a replay break when those are edited. */
static void trim_arrivals(runner *runs, const inquiry *asking, finding *found)
{
    run_result *run = found->run;
    g_autoptr(GHashTable) stretches = g_hash_table_new(NULL, NULL);
    for (const log_entry *entry = run->log; entry < run->log + run->log_count; entry++)
        if (is_arrival(entry) &&
            (entry->test == found->delayed_test || entry->test == finding_test(found)->key))
            g_hash_table_add(stretches, GSIZE_TO_POINTER(entry->came.stretch));
    g_autofree arrival *kept = g_new(arrival, run->plan.arrival_count);
    schedule plan = run->plan;
    plan.arrivals = kept;
    plan.arrival_count = 0;
    for (size_t i = 0; i < run->plan.arrival_count; i++)
        if (g_hash_table_contains(stretches, GSIZE_TO_POINTER(run->plan.arrivals[i].stretch)))
            kept[plan.arrival_count++] = run->plan.arrivals[i];
    if (!g_hash_table_contains(stretches, NULL))
        plan.end_position = 0;
    if (plan.arrival_count < run->plan.arrival_count) {
        g_autoptr(run_result) replayed = runner_run_alone(runs, &plan);
        if (!inquiry_is_shown_by(asking, replayed))
            return;
    }
    g_free((void *)run->plan.arrivals);
    run->plan = plan;
    kept = NULL;
}

/* Takes `run`, in which the failure had the run to itself. */
static finding *new_finding(runner *runs, case_file *solved, run_result *run)
{
    finding *found = g_new(finding, 1);
    *found = (finding){.run = run,
                       .reasons = g_steal_pointer(&solved->why.reasons),
                       .failed_test = solved->asking.test,
                       .delayed_test = run->plan.departure_count ? run->plan.departures[0].test : 0,
                       .also_failed = g_ptr_array_new()};
    if (solved->told)
        found->account =
            account_new(g_steal_pointer(&solved->told), run, solved->whole_baseline, &solved->why);
    if (!found->failed_test)
        found->cut_test = test_cut_short(run, solved->asking.baseline);
    if (finding_test(found))
        trim_arrivals(runs, &solved->asking, found);
    return found;
}

/* A run of the shrunk plan alone, whose story the case then has. NULL if the runner has stopped. */
static run_result *told_run(runner *runs, case_file *solved)
{
    if (solved->best == solved->unshared_answer)
        return g_steal_pointer(&solved->unshared);
    story_free(solved->told);
    run_result *run = run_for_story(runs, &solved->best->plan, &solved->told);
    if (!run)
        story_free(g_steal_pointer(&solved->told));
    return run;
}

/* A failure that has repeated is worth telling, even if there is no time to try it alone. */
static run_result *run_by_itself(runner *runs, case_file *solved, const run_result *suspect)
{
    const schedule *shrunk = &solved->best->plan;
    run_result *run = told_run(runs, solved);
    if (!run) {
        run = copy_run(suspect);
        run->plan.arrival_count = run->plan.end_position = 0;
    }
    run->plan.departure_count = 0;
    plan_join(&run->plan, shrunk->departures, shrunk->departure_count);
    return run;
}

void find_own_races(runner *runs, const run_result *baseline, const run_result *suspect,
                    const GPtrArray *failed, GPtrArray *findings)
{
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(close_case);
    for (guint i = 0; i < failed->len; i++) {
        uint64_t test = ((const logged_test *)failed->pdata[i])->key;
        if (part_of_plan(&suspect->plan, test).departure_count == 0)
            continue;
        run_result *own_baseline = part_of_run(baseline, test);
        case_file *opened = open_case(test, part_of_run(suspect, test), own_baseline);
        opened->is_own = true;
        opened->own_baseline = own_baseline;
        opened->whole_baseline = baseline;
        g_ptr_array_add(cases, opened);
    }
    if (cases->len > 0)
        pursue_all(runs, (case_file **)cases->pdata, cases->len);
    for (guint i = 0; i < cases->len; i++) {
        case_file *solved = cases->pdata[i];
        g_autoptr(run_result) run = solved->best ? run_by_itself(runs, solved, suspect) : NULL;
        if (inquiry_is_shown_by(&solved->asking, run))
            g_ptr_array_add(findings, new_finding(runs, solved, g_steal_pointer(&run)));
    }
}

/* ---- Whose departures ---- */

static bool try_tests(runner *runs, inquiry *asking, const uint64_t *tests, size_t count)
{
    schedule plan = plan_emptied(&asking->first->plan);
    for (size_t i = 0; i < count; i++) {
        test_plan own = part_of_plan(&asking->first->plan, tests[i]);
        plan_join(&plan, own.departures, own.departure_count);
    }
    g_autoptr(run_result) result = runner_run_alone(runs, &plan);
    if (!inquiry_is_shown_by(asking, result))
        return false;
    run_result_free(asking->first);
    asking->first = g_steal_pointer(&result);
    return true;
}

static bool narrow_to_one_test(runner *runs, inquiry *asking)
{
    for (;;) {
        g_autoptr(GArray) list = tests_of_plan(&asking->first->plan);
        const uint64_t *tests = (uint64_t *)list->data;
        size_t half = list->len / 2;
        if (list->len <= 1)
            return true;
        if (!try_tests(runs, asking, tests, half) &&
            !try_tests(runs, asking, tests + half, list->len - half))
            return false;
    }
}

finding *find_race(runner *runs, const run_result *baseline, const run_result *suspect,
                   uint64_t failed_test)
{
    case_file *open = open_case(failed_test, copy_run(suspect), baseline);
    finding *found = NULL;
    if (narrow_to_one_test(runs, &open->asking)) {
        pursue_all(runs, &open, 1);
        run_result *run = run_by_itself(runs, open, open->best);
        if (!open->told || !inquiry_is_shown_by(&open->asking, run)) {
            run_result_free(run);
            run = copy_run(open->best);
            story_free(g_steal_pointer(&open->told));
        }
        found = new_finding(runs, open, run);
    }
    close_case(open);
    return found;
}
