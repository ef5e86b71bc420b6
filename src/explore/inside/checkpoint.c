#include "checkpoint.h"

#include "descriptors.h"
#include "runtime/binding.h"
#include "schedule/actors.h"
#include "schedule/calendar.h"
#include "schedule/processes.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOG_HEAD_SIZE = offsetof(run_log, entries) };

static struct {
    fork_server *serve; /* NULL unless this is a trunk */
    bool has_offered;
    /* What each run has behind it. The first goes on writing to the originals. */
    run_log *log_head;
    logged_test *tests;
    struct {
        char *bytes;
        size_t size;
    } streams[2];
} checkpoint;

void checkpoint_expect(fork_server *serve)
{
    if (!js_forgo_threads())
        return;
    checkpoint.serve = serve;
    descriptors_note_inherited();
}

/* ---- Whether runs may part here ---- */

static bool program_is_untouched(const run_log *log)
{
    for (size_t i = 0; i < log->notes.count; i++)
        if (is_gap(log->notes.notes[i].kind))
            return false;
    g_autoptr(GDir) folder = g_dir_open(log->effects.own_folder, 0, NULL);
    return log->count == 0 && !log->effects.is_claimed && folder && !g_dir_read_name(folder);
}

static bool is_any(pid_t pid)
{
    (void)pid;
    return true;
}

/* Orphans are the keeper's. */
static bool is_alone(void)
{
    return !actors_next(actors_next(NULL)) &&
           process_survey_descendants(getpid(), is_any, &(process_survey){0}) == 0 &&
           process_survey_descendants(getppid(), is_any, &(process_survey){0}) == 1;
}

static bool save(const run_log *log)
{
    for (int i = 0; i < 2; i++) {
        g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", STDOUT_FILENO + i);
        struct stat info;
        if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) ||
            !g_file_get_contents(path, &checkpoint.streams[i].bytes, &checkpoint.streams[i].size,
                                 NULL))
            return false;
    }
    checkpoint.log_head = g_memdup2(log, LOG_HEAD_SIZE);
    checkpoint.tests = g_memdup2(log->tests, log->test_count * sizeof *log->tests);
    return js_prepare_forks() && descriptors_save(tree_name().fd);
}

/* ---- In a fork ---- */

static bool take_stream(int index, pid_t owner, int owners_fd)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", owner, owners_fd);
    int fd = open(path, O_RDWR | O_APPEND | O_TRUNC | O_CLOEXEC);
    size_t size = checkpoint.streams[index].size;
    return fd >= 0 && write(fd, checkpoint.streams[index].bytes, size) == (ssize_t)size &&
           dup2(fd, STDOUT_FILENO + index) >= 0 && close(fd) == 0;
}

static void restore_log(run_log *log)
{
    checkpoint.log_head->name = log->name;
    checkpoint.log_head->effects.has_company = log->effects.has_company;
    memcpy(log, checkpoint.log_head, LOG_HEAD_SIZE);
    for (size_t i = 0; i < log->test_count; i++)
        log->tests[i] = checkpoint.tests[i];
}

static void become_run(const run_order *order)
{
    if (!take_stream(0, order->plan.pid, order->output_fd) ||
        !take_stream(1, order->plan.pid, order->errors_fd) || !descriptors_renew() ||
        !tree_move(order->plan)) {
        perror("rondo: cannot prepare a run");
        _exit(EXIT_FAILURE);
    }
    restore_log(tree_log());
    actors_note_new_process();
    calendar_start(tree_plan()->start_date_ms);
    calendar_note_time();
}

/* ---- The offer ---- */

/* In a fork, returns by how many milliseconds the date has moved. Only the first offer counts. */
static js_value offer(js_args args)
{
    (void)args;
    run_log *log = tree_log();
    if (!log || !actors_self() || actors_self()->launch || checkpoint.has_offered)
        return js_undefined();
    checkpoint.has_offered = true;
    log->has_checkpoint = program_is_untouched(log) && is_alone();
    if (!log->has_checkpoint || !checkpoint.serve)
        return js_undefined();

    sigset_t all, old;
    sigfillset(&all);
    log->has_checkpoint = save(log) && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0 &&
                          sigprocmask(SIG_BLOCK, &all, &old) == 0;
    if (!log->has_checkpoint)
        return js_undefined();
    int64_t date_ms = tree_plan()->start_date_ms;
    run_order order;
    checkpoint.serve(checkpoint.log_head->effects.own_folder, &order);
    become_run(&order);
    (void)sigprocmask(SIG_SETMASK, &old, NULL);
    return js_number((double)(tree_plan()->start_date_ms - date_ms));
}

static const binding_function functions[] = {
    {"offer", offer},
    {0},
};

BINDING("checkpoint", functions, NULL);
