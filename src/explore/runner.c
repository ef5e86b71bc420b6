#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    WATCH_INTERVAL_NS = 20000000,
    /* A run gets this many times what the baseline took, and the allowance on top. */
    BASELINE_FACTOR = 10,
    TIMEOUT_ALLOWANCE_S = 5,
    SPIN_ALLOWANCE_US = 500000,
    STUCK_ALLOWANCE_US = 200000,
    /* How far the other jobs may get ahead of a slow run, whose result must come first. */
    MAX_WAITING_RESULTS = 64,
};

typedef struct {
    pid_t pid; /* 0 if the job is free */
    size_t index;
    run_result *result;
    run_log *log;
    int output_fd, errors_fd;
    gint64 start_us, stuck_since_us;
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

/* ---- One run ---- */

static _Noreturn void run_child(const runner *self, const job *work, pid_t parent,
                                const sigset_t *mask)
{
    int input_fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
    /* Its own group lets its children be ended with it. */
    if (setpgid(0, 0) != 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent ||
        input_fd < 0 || dup2(input_fd, STDIN_FILENO) < 0 ||
        dup2(work->output_fd, STDOUT_FILENO) < 0 || dup2(work->errors_fd, STDERR_FILENO) < 0 ||
        close(input_fd) != 0 || sigprocmask(SIG_SETMASK, mask, NULL) != 0) {
        perror("rondo: cannot prepare a run");
        _exit(EXIT_FAILURE);
    }
    self->run_program(self->data, &work->result->plan, work->log);
    abort();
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
    if (work->log)
        run_log_close(work->log);
    run_result_free(work->result);
    *work = (job){0};
}

static void start_job(runner *self, job *work, const schedule *plan, size_t index,
                      const sigset_t *child_mask)
{
    *work = (job){.index = index,
                  .result = g_new0(run_result, 1),
                  .log = run_log_open(),
                  .output_fd = open_capture(),
                  .errors_fd = open_capture(),
                  .start_us = g_get_monotonic_time()};
    schedule *own = &work->result->plan;
    *own = *plan;
    own->start_date_ms = self->fixed_date_ms ? self->fixed_date_ms : g_get_real_time() / 1000;
    pid_t parent = getpid();
    bool is_prepared = work->log && work->output_fd >= 0 && work->errors_fd >= 0;
    if (is_prepared && (work->pid = fork()) == 0)
        run_child(self, work, parent, child_mask);
    *own = schedule_without_arrivals(*own);
    if (work->pid > 0) {
        /* Whichever of the two is later finds it done. */
        (void)setpgid(work->pid, work->pid);
        return;
    }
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

/* A process's clock can be read until it is reaped. */
static gint64 processor_us(pid_t pid)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return used.tv_sec * G_USEC_PER_SEC + used.tv_nsec / 1000;
}

/* The group is ended before its leader is reaped, while nobody else can have its number. */
static run_result *finish_job(runner *self, job *work)
{
    run_result *result = g_steal_pointer(&work->result);
    int status = 0;
    result->processor_us = processor_us(work->pid);
    result->wall_us = g_get_monotonic_time() - work->start_us;
    (void)kill(-work->pid, SIGKILL);
    (void)kill(work->pid, SIGKILL);
    if (waitpid(work->pid, &status, 0) < 0)
        note_error(self);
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
    gint64 timeout_s = BASELINE_FACTOR * baseline->wall_us / G_USEC_PER_SEC + TIMEOUT_ALLOWANCE_S;
    self->baseline = baseline;
    self->timeout_s = (double)timeout_s;
}

static hang_kind find_hang(const runner *self, job *work)
{
    const run_result *baseline = self->baseline;
    gint64 now_us = g_get_monotonic_time();
    if ((double)(now_us - work->start_us) > self->timeout_s * G_USEC_PER_SEC)
        return HANG_TIMED_OUT;
    if (!baseline)
        return HANG_NONE;
    if (!work->log->is_stuck || !work->stuck_since_us)
        work->stuck_since_us = now_us;
    if (now_us - work->stuck_since_us > 2 * baseline->wall_us + STUCK_ALLOWANCE_US)
        return HANG_STUCK;
    return processor_us(work->pid) > BASELINE_FACTOR * baseline->processor_us + SPIN_ALLOWANCE_US
               ? HANG_SPINNING
               : HANG_NONE;
}

static bool is_over(runner *self, job *work)
{
    siginfo_t info = {0};
    if (waitid(P_PID, work->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
        note_error(self);
    return info.si_pid || (work->result->hang = find_hang(self, work)) || self->error ||
           self->interrupted_by;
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

bool runner_run(runner *self, const schedule *plans, size_t count,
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
    g_autofree run_result **results = g_new0(run_result *, count);
    for (bool goes_on = true;;) {
        goes_on &= !self->error && !self->interrupted_by;
        for (; goes_on && handed < started && results[handed]; handed++)
            goes_on = on_result(data, g_steal_pointer(&results[handed]));
        for (job *work = jobs; work < jobs + job_count; work++)
            if (goes_on && !work->pid &&
                started < MIN(count, handed + job_count + MAX_WAITING_RESULTS)) {
                start_job(self, work, &plans[started], started, &child_mask);
                running += work->pid > 0;
                started++;
            }
        if (running == 0)
            break;
        /* Runs that are no longer wanted still get to clean up after themselves. */
        wait_for_news(self, &signals);
        for (job *work = jobs; work < jobs + job_count; work++)
            if (work->pid && is_over(self, work)) {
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

run_result *runner_run_alone(runner *self, const schedule *plan)
{
    g_autoptr(run_result) result = NULL;
    return runner_run(self, plan, 1, keep_result, (void *)&result) ? g_steal_pointer(&result)
                                                                   : NULL;
}
