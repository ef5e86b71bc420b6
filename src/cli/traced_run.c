#include "traced_run.h"

#include "explore/keeper.h"
#include "options.h"
#include "runtime/ordering.h"
#include "time_options.h"
#include "trace/json_text.h"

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
    /* Events wait behind an open place until the microtasks before it have run, within these
     * bounds. The second applies only where the program's output waits with them. */
    MAX_HELD_LINES = 200000,
    MAX_HELD_US = 250000,
    INTERRUPT_GRACE_US = 1000000,
};

typedef struct {
    const traced_run *run;
    trace_channel *channel;
    GString *partial;
    GQueue held; /* lines, and NULL for each place; the first is a place */
    uint64_t opened, released, closed;
    uint64_t last_us;
    bool has_ended, is_refused;
} reader;

static volatile sig_atomic_t interrupted_by;

/* Unlike g_str_has_prefix, this needs no NUL after the text. */
#define STARTS_WITH(text, start) (strncmp(text, start, strlen(start)) == 0)

/* ---- Putting events in order ---- */

static void tell_of_cut(const traced_run *run, const char *fields)
{
    if (STARTS_WITH(fields, ",\"why\":\"limit\""))
        cli_complain("the trace stops at %" G_GUINT64_FORMAT
                     " events (--max-events raises that); the program goes on",
                     run->settings.event_limit);
    else if (STARTS_WITH(fields, ",\"why\":\"timeout\""))
        cli_complain("the program was stopped at its timeout of %g s", run->timeout_s);
}

static void hand_over(reader *self, const char *line, size_t size)
{
    const char *rest = line + strlen("{\"t\":");
    for (self->last_us = 0; g_ascii_isdigit(*rest); rest++)
        self->last_us = self->last_us * 10 + (*rest - '0');
    const char *kind = rest + strlen(",\"e\":");
    bool is_cut = kind[1] == 'c' && STARTS_WITH(kind, "\"cut\"");
    if (is_cut && self->run->tells_of_cut)
        tell_of_cut(self->run, kind + strlen("\"cut\""));
    self->has_ended |= is_cut || (kind[2] == 'x' && STARTS_WITH(kind, "\"exit\""));
    if (!self->is_refused)
        self->is_refused = !self->run->on_line(self->run->data, line, size);
}

static void release_up_to(reader *self, uint64_t mark)
{
    while (self->held.length > 0 && (self->held.head->data || self->released < mark)) {
        g_autofree char *line = g_queue_pop_head(&self->held);
        if (line)
            hand_over(self, line, strlen(line));
        else
            self->released++;
    }
}

static void add_event(reader *self, const char *line, size_t size)
{
    if (self->held.length == 0)
        hand_over(self, line, size);
    else
        g_queue_push_tail(&self->held, g_strndup(line, size));
    if (self->held.length > MAX_HELD_LINES)
        release_up_to(self, self->opened);
}

/* Its place has been passed, so it goes here, at this time, and says so. */
static void insert_late(reader *self, const char *line, size_t size)
{
    const char *fields = memchr(line, ',', size);
    bool needs_flag =
        STARTS_WITH(fields, ",\"e\":\"queue\"") && !g_strstr_len(line, (gssize)size, "\"late\"");
    g_autofree char *moved = g_strdup_printf("{\"t\":%" G_GUINT64_FORMAT "%.*s%s}", self->last_us,
                                             (int)(line + size - 1 - fields), fields,
                                             needs_flag ? ",\"late\":true" : "");
    hand_over(self, moved, strlen(moved));
}

/* `line` has a NUL or a line break after it. */
static void take_line(reader *self, const char *line, size_t size)
{
    if (line[0] == CHANNEL_MARK) {
        self->opened++;
        g_queue_push_tail(&self->held, NULL);
    } else if (line[0] == CHANNEL_CLOSE) {
        release_up_to(self, self->closed = strtoull(line + 1, NULL, 10));
    } else if (line[0] != CHANNEL_INSERT) {
        add_event(self, line, size);
    } else if (self->released == self->closed) {
        hand_over(self, line + 1, size - 1);
    } else {
        insert_late(self, line + 1, size - 1);
    }
}

/* Hands over whole events that need no sorting, except the last, which may end the trace. */
static const char *hand_over_at_once(reader *self, const char *bytes, const char *end)
{
    size_t size = end - bytes;
    const char *last_end = memrchr(bytes, '\n', size);
    const char *stop = last_end ? memrchr(bytes, '\n', last_end - bytes) : NULL;
    if (!stop || self->held.length > 0 || self->is_refused || memchr(bytes, CHANNEL_MARK, size) ||
        memchr(bytes, CHANNEL_INSERT, size) || memchr(bytes, CHANNEL_CLOSE, size))
        return bytes;
    self->is_refused = !self->run->on_lines(self->run->data, bytes, stop + 1 - bytes);
    return stop + 1;
}

static size_t read_some(reader *self)
{
    size_t size;
    const char *bytes = trace_channel_peek(self->channel, &size), *end = bytes + size;
    const char *stop = memchr(bytes, '\n', size);
    if (stop) {
        g_string_append_len(self->partial, bytes, stop - bytes);
        take_line(self, self->partial->str, self->partial->len);
        g_string_truncate(self->partial, 0);
        bytes = self->run->on_lines ? hand_over_at_once(self, stop + 1, end) : stop + 1;
    }
    for (; (stop = memchr(bytes, '\n', end - bytes)); bytes = stop + 1)
        take_line(self, bytes, stop - bytes);
    g_string_append_len(self->partial, bytes, end - bytes);
    if (size > 0 && self->run->on_pause)
        self->run->on_pause(self->run->data);
    trace_channel_consume(self->channel, size);
    return size;
}

static void release_all(reader *self)
{
    release_up_to(self, UINT64_MAX);
    if (self->run->on_pause)
        self->run->on_pause(self->run->data);
}

/* ---- The first and last lines ---- */

static void append_field(GString *line, const char *before, const char *text)
{
    g_string_append(line, before);
    json_append_string(line, text, strlen(text));
}

static bool send_header(const traced_run *run)
{
    g_autoptr(GString) line = g_string_new("{\"format\":\"rondo-trace\",\"version\":1");
    append_field(line, ",\"rondo\":", RONDO_VERSION);
    append_field(line, ",\"loop\":", ordering_chosen_by(run->program->flags)->name);
    g_string_append(line, ",\"args\":[");
    for (const char *const *arg = run->program->args; *arg; arg++)
        append_field(line, arg == run->program->args ? "" : ",", *arg);
    g_string_append_printf(line, "],\"calls\":%s}", run->settings.has_calls ? "true" : "false");
    return run->on_line(run->data, line->str, line->len);
}

static void send_cut(reader *self, const char *why, const char *detail, uint64_t time_us)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "{\"t\":%" G_GUINT64_FORMAT ",\"e\":\"cut\"",
                    MAX(time_us, self->last_us));
    append_field(line, ",\"why\":", why);
    append_field(line, ",\"detail\":", detail);
    g_string_append_c(line, '}');
    hand_over(self, line->str, line->len);
}

static void end_trace(reader *self, int wait_status, bool has_timed_out, uint64_t time_us)
{
    while (read_some(self) > 0)
        continue;
    release_up_to(self, UINT64_MAX);
    int signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
    g_autofree char *detail =
        has_timed_out ? g_strdup_printf("%g s", self->run->timeout_s)
        : signal ? g_strdup_printf("SIG%s", sigabbrev_np(interrupted_by ? interrupted_by : signal))
                 : g_strdup_printf("status %d", WEXITSTATUS(wait_status));
    if (!self->has_ended)
        send_cut(self,
                 has_timed_out    ? "timeout"
                 : interrupted_by ? "interrupt"
                                  : "crash",
                 detail, time_us);
    release_all(self);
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
    recorder_start(channel, &run->settings);
    _exit(runtime_run(run->program));
}

static volatile pid_t child;

/* A terminal sends its signals to the child too. Those of another process have to be passed on. */
static void on_interrupt(int signal, siginfo_t *info, void *context)
{
    (void)context;
    interrupted_by = signal;
    if (info->si_code == SI_USER && child > 0)
        kill(child, signal);
}

static int follow_child(reader *self)
{
    const traced_run *run = self->run;
    gint64 start_us = g_get_monotonic_time(), last_read_us = start_us, interrupted_us = 0;
    bool has_timed_out = false;
    int status;
    for (pid_t ended; (ended = waitpid(child, &status, WNOHANG)) != child;) {
        if (ended < 0)
            return -errno;
        gint64 now_us = g_get_monotonic_time();
        size_t size = read_some(self);
        if (size > 0)
            last_read_us = now_us;
        else if (run->settings.takes_output && self->held.length > 0 &&
                 now_us - last_read_us > MAX_HELD_US)
            release_all(self);
        /* Chasing the child line by line would cost a write for each. */
        if (size < LARGE_BATCH_SIZE)
            g_usleep(size < SMALL_BATCH_SIZE || run->settings.takes_output ? PAUSE_US
                                                                           : BUSY_PAUSE_US);

        interrupted_us = interrupted_by && !interrupted_us ? now_us : interrupted_us;
        has_timed_out |= run->timeout_s > 0 && (double)(now_us - start_us) > run->timeout_s * 1e6;
        if (has_timed_out || self->is_refused ||
            (interrupted_us && now_us - interrupted_us > INTERRUPT_GRACE_US))
            kill(child, SIGKILL);
    }
    child = 0;
    end_trace(self, status, has_timed_out, g_get_monotonic_time() - start_us);
    if (has_timed_out)
        return STATUS_TIMED_OUT;
    return WIFSIGNALED(status) ? 128 + (interrupted_by ? interrupted_by : WTERMSIG(status))
                               : WEXITSTATUS(status);
}

static int follow_with_signals_caught(reader *self)
{
    struct sigaction action = {.sa_sigaction = on_interrupt, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigaction old_interrupt, old_terminate;
    interrupted_by = 0;
    if (sigaction(SIGINT, &action, &old_interrupt) != 0 ||
        sigaction(SIGTERM, &action, &old_terminate) != 0)
        return -errno;
    int status = follow_child(self);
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
    reader self = {.run = run, .channel = trace_channel_open(), .held = G_QUEUE_INIT};
    if (!self.channel)
        return -errno;
    self.is_refused = !send_header(run);
    if (run->on_pause)
        run->on_pause(run->data);
    /* The child must not inherit text that is waiting to be written. */
    fflush(NULL);
    pid_t parent = getpid();
    if ((child = fork()) == 0)
        run_child(run, self.channel, parent);

    self.partial = g_string_new(NULL);
    int status = child < 0 ? -errno : follow_with_signals_caught(&self);
    g_string_free(self.partial, TRUE);
    trace_channel_close(self.channel);
    return status;
}

int traced_run_wait(const traced_run *run)
{
    int status = run_and_follow(run);
    if (status < 0)
        cli_complain("cannot run the program: %s", g_strerror(-status));
    return status;
}
