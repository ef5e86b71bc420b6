#include "traced_run.h"

#include "explore/keeper.h"
#include "options.h"
#include "runtime/ordering.h"
#include "time_options.h"
#include "trace/actors.h"
#include "trace/json_text.h"
#include "trace/merge.h"
#include "trace_format.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PAUSE_US = 2000,
    BUSY_PAUSE_US = 10000,
    SMALL_BATCH_SIZE = 4096,
    LARGE_BATCH_SIZE = 1 << 20,
    /* How long the program's output waits for the microtasks before it to run. */
    MAX_HELD_US = 250000,
    INTERRUPT_GRACE_US = 1000000,
};

static volatile sig_atomic_t interrupted_by;

/* ---- The first and last lines ---- */

static void append_field(GString *line, const char *before, const char *text)
{
    g_string_append(line, before);
    json_append_string(line, text, strlen(text));
}

static bool send_header(const traced_run *run)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "{\"format\":\"rondo-trace\",\"version\":%d", TRACE_VERSION);
    append_field(line, ",\"rondo\":", RONDO_VERSION);
    append_field(line, ",\"loop\":", ordering_chosen_by(run->program->flags)->name);
    g_string_append(line, ",\"args\":[");
    for (const char *const *arg = run->program->args; *arg; arg++)
        append_field(line, arg == run->program->args ? "" : ",", *arg);
    g_string_append_printf(line, "],\"calls\":%s}", run->settings.has_calls ? "true" : "false");
    return run->on_line(run->data, line->str, line->len);
}

static void tell_of_limit(uint64_t limit)
{
    cli_complain("the trace stops at %" G_GUINT64_FORMAT
                 " events (--max-events raises that); the program goes on",
                 limit);
}

static void end_trace(const traced_run *run, trace_merge *merge, int wait_status,
                      bool has_timed_out, uint64_t time_us)
{
    int signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
    bool is_whole = trace_merge_finish(merge);
    if (is_whole && !(signal && trace_merge_has_met_limit(merge)))
        return;
    g_autofree char *detail =
        has_timed_out ? g_strdup_printf("%g s", run->timeout_s)
        : signal ? g_strdup_printf("SIG%s", sigabbrev_np(interrupted_by ? interrupted_by : signal))
                 : g_strdup_printf("status %d", WEXITSTATUS(wait_status));
    if (has_timed_out && run->tells_of_cut)
        cli_complain("the program was stopped at its timeout of %g s", run->timeout_s);
    const char *why = has_timed_out ? "timeout" : interrupted_by ? "interrupt" : "crash";
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "{\"t\":%" G_GUINT64_FORMAT ",\"e\":\"cut\"", time_us);
    append_field(line, ",\"why\":", why);
    append_field(line, ",\"detail\":", detail);
    g_string_append_c(line, '}');
    if (!is_whole)
        trace_merge_cut(merge, line->str, line->len);
    else if (run->on_late_cut)
        run->on_late_cut(run->data, line->str, line->len);
}

/* ---- The child ---- */

static _Noreturn void run_child(const traced_run *run, trace_channel *channel, pid_t parent)
{
    /* With no reader it would wait for ever. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        _exit(EXIT_FAILURE);
    /* A schedule was found in a run that had its own temporary folder. */
    if (time_options_folder() && !keeper_enter()) {
        perror("rondo: cannot start a run");
        _exit(EXIT_FAILURE);
    }
    if (run->prepare_child)
        run->prepare_child(run->data);
    traced_actor_start(channel, &run->settings);
    _exit(runtime_run(run->program));
}

static volatile pid_t child;

/* A terminal sends its signals to the child too. Those of another process have to be passed on. */
static void on_interrupt(int signal, siginfo_t *info, void *context)
{
    (void)context;
    interrupted_by = signal;
    int saved_errno = errno;
    if (info->si_code == SI_USER && child > 0)
        kill(child, signal);
    errno = saved_errno;
}

static int follow_child(const traced_run *run, trace_merge *merge, bool is_refused)
{
    gint64 start_us = g_get_monotonic_time(), last_read_us = start_us, interrupted_us = 0;
    bool has_timed_out = false;
    int status;
    for (pid_t ended; (ended = waitpid(child, &status, WNOHANG)) != child;) {
        if (ended < 0)
            return -errno;
        gint64 now_us = g_get_monotonic_time();
        size_t size = trace_merge_read(merge);
        if (size > 0)
            last_read_us = now_us;
        else if (run->settings.takes_output && now_us - last_read_us > MAX_HELD_US)
            trace_merge_release(merge);
        /* Chasing the child line by line would cost a write for each. */
        if (size < LARGE_BATCH_SIZE)
            g_usleep(size < SMALL_BATCH_SIZE || run->settings.takes_output ? PAUSE_US
                                                                           : BUSY_PAUSE_US);

        interrupted_us = interrupted_by && !interrupted_us ? now_us : interrupted_us;
        has_timed_out |= run->timeout_s > 0 && (double)(now_us - start_us) > run->timeout_s * 1e6;
        if (has_timed_out || is_refused || trace_merge_is_refused(merge) ||
            (interrupted_us && now_us - interrupted_us > INTERRUPT_GRACE_US)) {
            kill(child, SIGKILL);
            trace_merge_kill_all(merge);
        }
    }
    child = 0;
    end_trace(run, merge, status, has_timed_out, g_get_monotonic_time() - start_us);
    if (has_timed_out)
        return STATUS_TIMED_OUT;
    return WIFSIGNALED(status) ? 128 + (interrupted_by ? interrupted_by : WTERMSIG(status))
                               : WEXITSTATUS(status);
}

static int follow_with_signals_caught(const traced_run *run, trace_merge *merge, bool is_refused)
{
    struct sigaction action = {.sa_sigaction = on_interrupt, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigaction old_interrupt, old_terminate;
    interrupted_by = 0;
    if (sigaction(SIGINT, &action, &old_interrupt) != 0 ||
        sigaction(SIGTERM, &action, &old_terminate) != 0)
        return -errno;
    int status = follow_child(run, merge, is_refused);
    (void)sigaction(SIGINT, &old_interrupt, NULL);
    (void)sigaction(SIGTERM, &old_terminate, NULL);
    return status;
}

bool traced_run_was_interrupted(void)
{
    return interrupted_by != 0;
}

static int run_and_follow(const traced_run *run)
{
    trace_channel *channel = trace_channel_open();
    if (!channel)
        return -errno;
    bool is_refused = !send_header(run);
    if (run->on_pause)
        run->on_pause(run->data);
    /* The child must not inherit text that is waiting to be written. */
    fflush(NULL);
    pid_t parent = getpid();
    if ((child = fork()) == 0)
        run_child(run, channel, parent);

    trace_merge *merge =
        trace_merge_new(channel, (trace_sink){run->data, run->on_line, run->on_lines, run->on_pause,
                                              run->tells_of_cut ? tell_of_limit : NULL});
    int status = child < 0 ? -errno : follow_with_signals_caught(run, merge, is_refused);
    trace_merge_free(merge);
    trace_channel_close(channel);
    return status;
}

int traced_run_wait(const traced_run *run)
{
    int status = run_and_follow(run);
    if (status < 0)
        cli_complain("cannot run the program: %s", g_strerror(-status));
    return status;
}
