#include "runner.h"

#include "hangs.h"
#include "keeper.h"
#include "report/terminal.h"
#include "schedule/tree.h"
#include "trunk.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    WATCH_INTERVAL_NS = 20000000,
    /* How far the other jobs may get ahead of a slow run, whose result must come first. */
    MAX_WAITING_RESULTS = 64,
    /* A shorter search would not repay the warm processes. */
    LEAST_WARM_RUNS = 8,
    /* A longer run gains more from the engine's threads, which a warm process cannot have. */
    MOST_WARM_PROCESSOR_US = 250000,
    /* The same for a trunk, which saves far more. */
    MOST_TRUNK_PROCESSOR_US = 10000000,
};

typedef struct {
    keeper *kept; /* NULL if the job is free */
    trunk *from;  /* or NULL */
    size_t index;
    run_result *result;
    run_log *log;
    int output_fd, errors_fd, plan_fd;
    hang_watch watch;
} job;

void run_result_free(run_result *result)
{
    if (!result)
        return;
    g_bytes_unref(result->output);
    g_bytes_unref(result->errors);
    g_free((void *)result->plan.arrivals);
    g_free(result->log);
    g_free(result->notes);
    g_free(result->tests);
    g_free(result);
}

bool run_result_has_note(const run_result *result, note_kind kind)
{
    for (size_t i = 0; i < result->note_count; i++)
        if (result->notes[i].kind == kind)
            return true;
    return false;
}

bool run_results_end_alike(const run_result *a, const run_result *b)
{
    return a->status == b->status && !a->hang == !b->hang;
}

static void note_error(runner *self)
{
    self->error = self->error ? self->error : errno;
}

/* ---- What runs share ---- */

static char *describe_effect(const run_effects *effects)
{
    g_autofree char *here = g_strconcat(effects->work_folder, "/", NULL);
    const char *name = effects->name + (g_str_has_prefix(effects->name, here) ? strlen(here) : 0);
    GString *text = g_string_new(NULL);
    if (effects->kind == EFFECT_PORT)
        g_string_printf(text, "uses port %d", effects->port);
    else if (effects->kind == EFFECT_SOCKET)
        g_string_printf(text, "uses the socket %s", name);
    else if (effects->kind == EFFECT_WRITE)
        g_string_printf(text, "writes %s", name);
    else
        g_string_printf(text, "runs %s, whose effects explore cannot see", name);
    g_autofree char *file = g_path_get_basename(effects->file);
    if (effects->line)
        g_string_append_printf(text, " (%s:%d)", file, effects->line);
    return g_string_free(text, FALSE);
}

static void learn_effects(runner *self, const run_effects *effects)
{
    if (effects->kind == EFFECT_NONE || self->shares_world)
        return;
    self->shares_world = true;
    g_autofree char *cause = describe_effect(effects);
    g_strlcpy(self->untold_cause, cause, sizeof self->untold_cause);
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

/* No two runs begin on one date, so that the names that runners make from it differ. */
static int64_t next_date_ms(runner *self)
{
    self->last_date_ms = MAX(g_get_real_time() / 1000, self->last_date_ms + 1);
    return self->fixed_date_ms ? self->fixed_date_ms : self->last_date_ms;
}

/* ---- One run ---- */

static _Noreturn void fail_to_prepare(void)
{
    perror("rondo: cannot prepare a run");
    _exit(EXIT_FAILURE);
}

static _Noreturn void run_child(const runner *self, const job *work, const schedule *plan,
                                const sigset_t *mask)
{
    run_effects *effects = &work->log->effects;
    g_strlcpy(effects->own_folder, work->kept->folder, sizeof effects->own_folder);
    int input_fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
    /* In a group of its own, it neither gets the terminal's signals nor sends any to explore. */
    if (setpgid(0, 0) != 0 || !getcwd(effects->work_folder, sizeof effects->work_folder) ||
        input_fd < 0 || dup2(input_fd, STDIN_FILENO) < 0 ||
        dup2(work->output_fd, STDOUT_FILENO) < 0 || dup2(work->errors_fd, STDERR_FILENO) < 0 ||
        close(input_fd) != 0 || sigprocmask(SIG_SETMASK, mask, NULL) != 0)
        fail_to_prepare();
    if (work->from)
        self->expect_checkpoint(trunk_serve);
    self->run_program(self->data, plan, work->log);
    abort();
}

static bool start_cold(const runner *self, job *work, const sigset_t *mask)
{
    if (keeper_fork(work->kept) == 0)
        run_child(self, work, &work->result->plan, mask);
    return work->kept->pid > 0;
}

static int join_capture(pid_t owner, int fd)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", owner, fd);
    return open(path, O_RDWR | O_APPEND | O_CLOEXEC);
}

static _Noreturn void run_warm_child(const runner *self, keeper *kept, const run_order *order,
                                     const sigset_t *mask)
{
    if (!tree_join(order->plan))
        fail_to_prepare();
    job work = {.kept = kept,
                .log = tree_log(),
                .output_fd = join_capture(order->plan.pid, order->output_fd),
                .errors_fd = join_capture(order->plan.pid, order->errors_fd)};
    run_child(self, &work, tree_plan(), mask);
}

static bool warm_up(void *data)
{
    const runner *self = data;
    return self->warm_up(self->data, &self->baseline->plan);
}

static bool start_warm(runner *self, job *work, const sigset_t *mask)
{
    run_order order = {.output_fd = work->output_fd, .errors_fd = work->errors_fd};
    if (!work->kept->pid && keeper_open(work->kept, warm_up, self, &order, sizeof order) == 0)
        run_warm_child(self, work->kept, &order, mask);
    if (!work->kept->pid || !tree_offer(&work->result->plan, work->log, &order.plan))
        return false;
    work->plan_fd = order.plan.fd;
    return keeper_order(work->kept, &order, sizeof order);
}

static bool start_from_trunk(const runner *self, job *work, const sigset_t *mask)
{
    const schedule *plan = &work->result->plan;
    run_order order = {.output_fd = work->output_fd, .errors_fd = work->errors_fd};
    if (!trunk_serves(work->from, plan)) {
        trunk_close(work->from);
        if (trunk_open(work->from, plan) == 0)
            run_child(self, work, plan, mask);
    }
    if (work->kept->pid <= 0 || !tree_offer(plan, work->log, &order.plan))
        return false;
    work->plan_fd = order.plan.fd;
    return trunk_order(work->from, &order);
}

/* Appending keeps the program's children from writing over each other. */
static int open_capture(void)
{
    int fd = memfd_create("output", MFD_CLOEXEC);
    if (fd >= 0 && fcntl(fd, F_SETFL, O_APPEND) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

static void clear_job(job *work)
{
    if (work->output_fd >= 0)
        close(work->output_fd);
    if (work->errors_fd >= 0)
        close(work->errors_fd);
    if (work->plan_fd >= 0)
        close(work->plan_fd);
    if (work->log)
        run_log_close(work->log);
    run_result_free(work->result);
    *work = (job){0};
}

static void start_job(runner *self, job *work, size_t slot, keeper *cold, bool is_warm,
                      const schedule *plan, size_t index, bool has_company,
                      const sigset_t *child_mask)
{
    /* A replay, or a run that tells its story, differs from the first moment. */
    bool may_branch = is_warm && self->trunks && !plan->is_replay && !plan->story.pid;
    trunk *from = may_branch ? &self->trunks[slot] : NULL;
    is_warm &= !self->trunks;
    *work = (job){.kept = from      ? &from->kept
                          : is_warm ? &self->warm_keepers[slot]
                                    : cold,
                  .from = from,
                  .index = index,
                  .result = g_new0(run_result, 1),
                  .log = run_log_open(),
                  .output_fd = open_capture(),
                  .errors_fd = open_capture(),
                  .plan_fd = -1,
                  .watch.start_us = g_get_monotonic_time()};
    schedule *own = &work->result->plan;
    *own = *plan;
    own->start_date_ms = next_date_ms(self);
    bool has_started = false;
    if (work->log && work->output_fd >= 0 && work->errors_fd >= 0) {
        work->log->effects.has_company = has_company;
        work->log->effects.has_fixed_date = self->fixed_date_ms != 0;
        has_started = from      ? start_from_trunk(self, work, child_mask)
                      : is_warm ? start_warm(self, work, child_mask)
                                : start_cold(self, work, child_mask);
    }
    *own = schedule_without_arrivals(*own);
    if (has_started)
        return;
    note_error(self);
    clear_job(work);
}

static GBytes *read_capture(runner *self, int fd)
{
    off_t end = lseek(fd, 0, SEEK_END);
    size_t size = CLAMP(end, 0, MAX_KEPT_OUTPUT);
    char *bytes = g_malloc0(size + 1);
    if (end < 0 || pread(fd, bytes, size, end - (off_t)size) < 0)
        note_error(self);
    return g_bytes_new_take(bytes, size);
}

static void copy_log(run_result *result, const run_log *log)
{
    result->log_count = MIN(log->count, MAX_LOG_ENTRIES);
    result->log = g_memdup2(log->entries, result->log_count * sizeof *log->entries);
    result->test_count = MIN(log->test_count, MAX_LOGGED_TESTS);
    result->tests = g_memdup2(log->tests, result->test_count * sizeof *log->tests);
    result->is_log_partial = log->is_partial;
    result->has_checkpoint = log->has_checkpoint;
    result->note_count = MIN(log->notes.count, G_N_ELEMENTS(log->notes.notes));
    result->notes = g_memdup2(log->notes.notes, result->note_count * sizeof *result->notes);
    GArray *arrivals = g_array_new(FALSE, FALSE, sizeof(arrival));
    for (const log_entry *entry = result->log; entry < result->log + result->log_count; entry++)
        if (is_arrival(entry))
            g_array_append_vals(arrivals,
                                &(arrival){entry->key, subject_intern(&entry->subject),
                                           entry->came.stretch, entry->came.position,
                                           entry->came.time_ns, entry->size},
                                1);
    result->plan.is_replay = true;
    result->plan.end_position = log->end_position;
    result->plan.arrival_count = arrivals->len;
    result->plan.arrivals = (arrival *)g_array_free(arrivals, FALSE);
}

static bool has_halted(const job *work)
{
    return work->log->effects.has_company && work->log->effects.kind != EFFECT_NONE;
}

/* NULL if the run has halted, and must be made again alone. */
static run_result *finish_job(runner *self, job *work)
{
    int status = 0;
    int64_t *processor_us = &work->result->processor_us;
    if (work->from ? !trunk_finish_run(work->from, &status, processor_us)
                   : !keeper_finish(work->kept, &status, processor_us))
        note_error(self);
    learn_effects(self, &work->log->effects);
    if (has_halted(work)) {
        clear_job(work);
        return NULL;
    }
    run_result *result = g_steal_pointer(&work->result);
    result->wall_us = g_get_monotonic_time() - work->watch.start_us;
    result->signal = WIFSIGNALED(status) && !result->hang ? WTERMSIG(status) : 0;
    result->status = result->hang     ? STATUS_HUNG
                     : result->signal ? 128 + result->signal
                                      : WEXITSTATUS(status);
    result->output = read_capture(self, work->output_fd);
    result->errors = read_capture(self, work->errors_fd);
    copy_log(result, work->log);
    clear_job(work);
    return result;
}

void runner_expect_like(runner *self, const run_result *baseline)
{
    self->baseline = baseline;
    self->timeout_s = hang_timeout_s(baseline);
}

static bool is_over(runner *self, job *work)
{
    return (work->from ? trunk_run_is_over(work->from) : keeper_is_over(work->kept)) ||
           has_halted(work) ||
           (work->result->hang = hang_find(&work->watch, self, work->kept->pid, work->log)) ||
           self->error || self->interrupted_by;
}

/* ---- Many ---- */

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
        note_error(self);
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
        note_error(self);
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
        goes_on &= !self->error && !self->interrupted_by;
        for (; goes_on && handed < started && results[handed]; handed++)
            goes_on = on_result(data, g_steal_pointer(&results[handed]));
        if (goes_on && job_count > 1)
            tell_cause(self);
        size_t width = self->shares_world ? 1 : job_count;
        for (job *work = jobs; goes_on && running < width && work < jobs + job_count; work++) {
            /* Once runs go alone, the next is the first with no result, which may have halted. */
            size_t next = self->shares_world ? handed : started;
            if (!work->kept && next < MIN(count, handed + job_count + MAX_WAITING_RESULTS)) {
                start_job(self, work, work - jobs, &cold_keepers[work - jobs], is_warm,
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
            if (work->kept && is_over(self, work)) {
                size_t index = work->index;
                results[index] = finish_job(self, work);
                running--;
            }
    }

    for (; handed < started; handed++)
        run_result_free(results[handed]);
    if (sigprocmask(SIG_SETMASK, &old_mask, NULL) != 0)
        note_error(self);
    return !self->error && !self->interrupted_by;
}

static bool keep_result(void *place, run_result *result)
{
    *(run_result **)place = result;
    return true;
}

static run_result *run_one(runner *self, bool is_warm, const schedule *plan)
{
    g_autoptr(run_result) result = NULL;
    return run_all(self, is_warm, plan, 1, keep_result, (void *)&result) ? g_steal_pointer(&result)
                                                                         : NULL;
}

run_result *runner_run_alone(runner *self, const schedule *plan)
{
    return run_one(self, false, plan);
}

/* ---- Warm or cold ---- */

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
    g_autoptr(run_result) forked = run_one(self, true, &plan);
    bool is_fork = forked && forked->has_checkpoint, compares_output = self->fixed_date_ms != 0;
    if (is_fork && go_alike(baseline, forked, compares_output))
        return true;
    /* A runner that fills its caches reads the clock more often, and the baseline may have. */
    g_autoptr(run_result) cold = is_fork ? run_one(self, false, &plan) : NULL;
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
    g_autoptr(run_result) warm = run_one(self, true, &baseline->plan);
    if (warm && go_alike(baseline, warm, self->fixed_date_ms != 0))
        self->warmth = WARMTH_USED;
    else
        runner_close(self);
}

bool runner_run(runner *self, const schedule *plans, size_t count,
                bool (*on_result)(void *data, run_result *result), void *data)
{
    self->planned_count += count;
    if (self->warmth == WARMTH_UNTRIED && self->baseline && self->planned_count >= LEAST_WARM_RUNS)
        try_warmth(self);
    return run_all(self, self->warmth == WARMTH_USED, plans, count, on_result, data);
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
