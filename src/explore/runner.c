#include "runner.h"

#include "job.h"
#include "report/terminal.h"
#include "warmth.h"

#include <errno.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    WATCH_INTERVAL_NS = 20000000,
    /* How far the other jobs may get ahead of a slow run, whose result must come first. */
    MAX_WAITING_RESULTS = 64,
};

void runner_note_error(runner *self)
{
    self->error = self->error ? self->error : errno;
}

void runner_expect_like(runner *self, const run_result *baseline)
{
    self->baseline = baseline;
    self->timeout_s = hang_timeout_s(baseline);
}

static void tell_cause(runner *self)
{
    if (!*self->untold_cause)
        return;
    g_autofree char *cause = terminal_safe(self->untold_cause);
    fprintf(stderr, "%srondo: runs go one at a time, as the program %s\n",
            isatty(STDERR_FILENO) ? "\r\033[K" : "", cause);
    *self->untold_cause = '\0';
}

static const int interruptions[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static sigset_t interruption_set(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(interruptions); i++)
        sigaddset(&signals, interruptions[i]);
    return signals;
}

void runner_hold_signals(runner *self)
{
    sigset_t signals = interruption_set();
    if (sigprocmask(SIG_BLOCK, &signals, NULL) != 0)
        runner_note_error(self);
}

static void wait_for_news(runner *self, const sigset_t *signals)
{
    int signal = sigtimedwait(signals, NULL, &(struct timespec){0, WATCH_INTERVAL_NS});
    if (signal > 0 && signal != SIGCHLD)
        self->interrupted_by = signal;
}

static bool run_all(runner *self, bool is_warm, const schedule *plans, size_t count,
                    bool (*on_result)(void *data, run_result *result), void *data)
{
    sigset_t signals = interruption_set(), old_mask;
    sigaddset(&signals, SIGCHLD);
    /* A child must not inherit text that is waiting to be written. */
    if (fflush(NULL) != 0 || sigprocmask(SIG_BLOCK, &signals, &old_mask) != 0) {
        runner_note_error(self);
        return false;
    }

    sigset_t child_mask = old_mask;
    for (size_t i = 0; i < G_N_ELEMENTS(interruptions); i++)
        sigdelset(&child_mask, interruptions[i]);

    size_t job_count = MIN(self->jobs, count), started = 0, handed = 0, running = 0;
    g_autofree job *jobs = g_new0(job, job_count);
    g_autofree keeper *cold_keepers = g_new0(keeper, job_count);
    g_autofree run_result **results = g_new0(run_result *, count);
    for (bool goes_on = true;;) {
        goes_on &= !runner_has_stopped(self);
        for (; goes_on && handed < started && results[handed]; handed++)
            goes_on = on_result(data, g_steal_pointer(&results[handed]));
        if (goes_on && job_count > 1)
            tell_cause(self);
        size_t width = self->shares_world ? 1 : job_count;
        for (job *work = jobs; goes_on && running < width && work < jobs + job_count; work++) {
            /* Once runs go alone, the next is the first with no result, which may have halted. */
            size_t next = self->shares_world ? handed : started;
            if (!work->kept && next < MIN(count, handed + job_count + MAX_WAITING_RESULTS)) {
                job_start(self, work, work - jobs, &cold_keepers[work - jobs], is_warm,
                          &plans[next], next, width > 1, &child_mask);
                running += work->kept != NULL;
                started = MAX(started, next + 1);
            }
        }
        if (running == 0)
            break;
        /* Runs that are no longer wanted still get to clean up after themselves. */
        wait_for_news(self, &signals);
        for (job *work = jobs; work < jobs + job_count; work++)
            if (work->kept && job_is_over(self, work)) {
                size_t index = work->index;
                results[index] = job_finish(self, work);
                running--;
            }
    }

    for (; handed < started; handed++)
        run_result_free(results[handed]);
    if (sigprocmask(SIG_SETMASK, &old_mask, NULL) != 0)
        runner_note_error(self);
    return !runner_has_stopped(self);
}

static bool keep_result(void *place, run_result *result)
{
    *(run_result **)place = result;
    return true;
}

run_result *runner_run_one(runner *self, bool is_warm, const schedule *plan)
{
    g_autoptr(run_result) result = NULL;
    return run_all(self, is_warm, plan, 1, keep_result, (void *)&result) ? g_steal_pointer(&result)
                                                                         : NULL;
}

run_result *runner_run_alone(runner *self, const schedule *plan)
{
    return runner_run_one(self, false, plan);
}

bool runner_run(runner *self, const schedule *plans, size_t count,
                bool (*on_result)(void *data, run_result *result), void *data)
{
    return run_all(self, warmth_is_used(self, count), plans, count, on_result, data);
}
