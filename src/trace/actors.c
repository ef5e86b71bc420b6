#include "actors.h"

#include "foreign_output.h"
#include "recorder.h"
#include "runtime/runner.h"
#include "runtime/runtime.h"
#include "steps.h"

#include <unistd.h>

#define TICKET_VARIABLE "RONDO_TRACE"

/* A ticket is these numbers. */
enum { READER_PID, READER_FD, PARENT, LAUNCH, SOURCE, IS_RUNNERS, TICKET_SIZE };

static trace_channel *channel;

static _Thread_local struct {
    guint64 ticket[TICKET_SIZE]; /* zeroes for the first */
    uint32_t number, last_launch, sent_count;
    int output_fds[2]; /* which of the run's own each leads to, or 0 */
    uint64_t last_made;
    bool is_in_blocking_call, has_foreign_output;
} self;

static void watch_this_thread(void);

static trace_facts *facts(void)
{
    return trace_channel_facts(channel);
}

const trace_settings *traced_actor_settings(void)
{
    return &facts()->settings;
}

/* ---- Children and workers ---- */

/* A worker's handle has just been made, and a child's is made next. spawnSync has none. */
static uint64_t source_of_launch(bool is_worker)
{
    if (is_worker)
        return self.last_made;
    return self.is_in_blocking_call ? 0 : watch_new_id() + 1;
}

static char *on_launch(bool is_worker)
{
    self.last_launch = 0;
    if (events_are_over())
        return NULL;
    bool is_runners = watch_is_runners_call(call_stack_capture());
    memory_name name = trace_channel_share(channel);
    self.last_launch = ++facts()->last_launch;
    return g_strdup_printf(
        "%d %d %u %u %" G_GUINT64_FORMAT " %d", name.pid, name.fd, self.number, self.last_launch,
        is_runners && steps_leave_out_runner() ? 0 : source_of_launch(is_worker), is_runners);
}

static bool read_ticket(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (size_t i = 0; i < TICKET_SIZE; i++)
        if (!words[i] ||
            !g_ascii_string_to_unsigned(words[i], 10, 0, G_MAXINT64, &self.ticket[i], NULL))
            return false;
    return true;
}

static void in_worker(const char *ticket)
{
    if (read_ticket(ticket))
        watch_this_thread();
}

void traced_actor_join(void)
{
    g_autofree char *ticket = g_strdup(g_getenv(TICKET_VARIABLE));
    if (!ticket)
        return;
    g_unsetenv(TICKET_VARIABLE);
    if (read_ticket(ticket) && (channel = trace_channel_join((memory_name){
                                    (int)self.ticket[READER_PID], (int)self.ticket[READER_FD]})))
        watch_this_thread();
}

/* ---- Messages ---- */

uint32_t traced_actor_own_launch(void)
{
    return runtime_is_worker() ? 0 : (uint32_t)self.ticket[LAUNCH];
}

uint32_t traced_actor_last_launch(void)
{
    return self.last_launch;
}

uint64_t channel_message_key(uint32_t launch, bool is_to_child, uint32_t number)
{
    return (uint64_t)1 << 63 | (uint64_t)is_to_child << 62 | (uint64_t)launch << 32 | number;
}

static uint64_t on_send(void)
{
    uint64_t key = (uint64_t)self.number << 32 | ++self.sent_count;
    recorder_note_send(key);
    return key;
}

/* ---- Output ---- */

static int find_output(int fd)
{
    struct stat own;
    const int likeliest_first[] = {fd, STDOUT_FILENO + STDERR_FILENO - fd};
    for (size_t i = 0; i < G_N_ELEMENTS(likeliest_first) && fstat(fd, &own) == 0; i++) {
        const struct stat *runs = &facts()->outputs[likeliest_first[i] - 1];
        if (own.st_dev == runs->st_dev && own.st_ino == runs->st_ino)
            return likeliest_first[i];
    }
    return 0;
}

static bool on_output(int fd, const char *bytes, size_t size)
{
    int runs_fd = self.number == 0 ? fd : self.output_fds[fd == STDERR_FILENO];
    if (runs_fd)
        return recorder_note_output("output", runs_fd, bytes, size) &&
               facts()->settings.takes_output;
    /* The rest is what a test runner's processes tell each other. */
    if (!events_are_over() && call_stack_is_users(call_stack_capture_to(TO_USERS_LINE)))
        recorder_note_output("piped", fd, bytes, size);
    return false;
}

/*
 * A runner's shell keeps the real output, by which the rondo that it starts knows that it prints to
 * the run's own. What the shell's other commands print is then not recorded, and the trace says so.
 */
static int on_inherit(const char *file, int fd)
{
    bool is_lost = self.output_fds[fd - 1] && !events_are_over();
    if (!is_lost || (!facts()->settings.is_flat && !foreign_output_is_needed_by(file)))
        return fd;
    bool can_relay = !facts()->settings.takes_output && !runtime_is_worker() &&
                     !watch_is_runners_call(call_stack_capture());
    int given = can_relay ? foreign_output_descriptor(fd) : fd;
    if (given == fd)
        recorder_note_unrecorded_output(self.output_fds[fd - 1]);
    else
        self.has_foreign_output = true;
    return given;
}

static void note_foreign_output(int fd, const char *bytes, size_t size)
{
    recorder_note_foreign_output(self.output_fds[fd - 1], bytes, size);
}

static void collect_foreign_output(void)
{
    if (self.has_foreign_output)
        foreign_output_collect(note_foreign_output);
}

static bool on_own_output(int fd, const char *bytes, size_t size)
{
    collect_foreign_output();
    return on_output(fd, bytes, size);
}

/* ---- An actor's start and end ---- */

static char *own_name(void)
{
    const char *program =
        runtime_is_worker() ? runtime_worker_file() : runtime_get_options()->args[0];
    return program ? g_path_get_basename(program) : g_strdup("[eval]");
}

static void introduce(void)
{
    g_autofree char *name = own_name();
    event_begin("actor");
    event_count("parent", self.ticket[PARENT]);
    event_term("kind", runtime_is_worker() ? "worker" : "process");
    event_word("name", name);
    event_flag("isRunner", watch_is_runner());
    if (self.ticket[SOURCE])
        event_count("source", self.ticket[SOURCE]);
    event_send();
}

/* Under a schedule it has its turn by now, so that each run numbers the actors alike. */
static void on_start(rondo_loop *loop)
{
    (void)loop;
    bool is_first = self.ticket[LAUNCH] == 0, is_virtual = steer_current() != NULL;
    if (is_first) {
        facts()->start_ns = steer_now_ns();
        facts()->is_virtual = is_virtual;
    }
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        if (is_first)
            (void)fstat(fd, &facts()->outputs[fd - 1]);
        self.output_fds[fd - 1] = find_output(fd);
    }
    self.number = is_first ? 0 : ++facts()->last_actor;
    if (runtime_runs_runner(self.ticket[IS_RUNNERS]))
        watch_set_runner();
    /* By a clock of its own, an actor's events take the time of those around them. */
    events_open(channel, self.number,
                is_virtual == facts()->is_virtual ? facts()->start_ns : UINT64_MAX);
    steps_start(watch_is_runner() && !facts()->settings.is_flat);
    recorder_open();
    if (!is_first)
        introduce();
    event_send_pid(NOTE_PID, getpid());
}

static void on_notice(rondo_notice notice, source_record *subject, int64_t value)
{
    if (notice == RONDO_NOTICE_MADE)
        self.last_made = subject->id;
    recorder_notice(notice, subject, value);
    if (notice == RONDO_NOTICE_ENTER)
        collect_foreign_output();
}

static void on_blocking_call(bool begins)
{
    self.is_in_blocking_call = begins;
    collect_foreign_output();
}

static void on_actor_exit(int status)
{
    collect_foreign_output();
    if (self.has_foreign_output)
        foreign_output_close();
    recorder_note_exit(status, self.number == 0);
}

static void watch_this_thread(void)
{
    static _Thread_local watch_listener listener = {
        .module = "internal/trace/setup",
        .on_start = on_start,
        .on_notice = on_notice,
        .on_stage = steps_set_stage,
        .on_output = on_own_output,
        .on_inherit = on_inherit,
        .on_exit = on_actor_exit,
        .on_blocking_call = on_blocking_call,
        .on_test = recorder_note_test,
        .ticket_variable = TICKET_VARIABLE,
        .in_worker = in_worker,
        .on_thread_end = recorder_close,
    };
    if (!facts()->settings.is_flat) {
        listener.on_launch = on_launch;
        listener.on_send = on_send;
        listener.on_receive = recorder_note_receipt;
    }
    watch_add(&listener);
}

void traced_actor_start(trace_channel *given, const trace_settings *settings)
{
    channel = given;
    trace_channel_drop_descriptor(channel);
    facts()->settings = *settings;
    /* A schedule of version 1 was made with the first thread alone, and must find it so. */
    facts()->settings.is_flat |= watch_is_on() && !watch_follows_launches();
    watch_this_thread();
}
