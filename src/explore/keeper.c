#include "keeper.h"

#include "record/effects.h"
#include "schedule/processes.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

/* Tells a keeper to end its run. */
#define END_SIGNAL SIGRTMIN
/* The path of a Unix socket has room for 107 bytes. */
enum { MAX_PARENT_LENGTH = 32 };

/* ---- The folder ---- */

static const char *const FOLDER_VARIABLES[] = {"TMPDIR", "TMP", "TEMP"};

static const char *users_folder(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDER_VARIABLES); i++) {
        const char *value = getenv(FOLDER_VARIABLES[i]);
        if (value && *value)
            return value;
    }
    return "/tmp";
}

static char *make_folder_in(const char *parent)
{
    g_autofree char *real = realpath(parent, NULL);
    g_autofree char *path = real ? g_build_filename(real, "rondo-XXXXXX", NULL) : NULL;
    return path && mkdtemp(path) ? g_steal_pointer(&path) : NULL;
}

static char *make_folder(void)
{
    const char *users = users_folder();
    bool is_short = strlen(users) <= MAX_PARENT_LENGTH;
    char *folder = make_folder_in(is_short ? users : "/tmp");
    return folder ? folder : make_folder_in(is_short ? "/tmp" : users);
}

static bool use_folder(const char *folder)
{
    bool is_set = setenv(CACHE_FOLDER_VARIABLE, users_folder(), false) == 0;
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDER_VARIABLES); i++)
        if (i == 0 || getenv(FOLDER_VARIABLES[i]))
            is_set = is_set && setenv(FOLDER_VARIABLES[i], folder, true) == 0;
    return is_set;
}

/* It follows no link, and opens up the folders that a test has locked. */
static void remove_tree(int parent_fd, const char *name)
{
    if (unlinkat(parent_fd, name, 0) == 0 || errno != EISDIR)
        return;
    (void)fchmodat(parent_fd, name, S_IRWXU, 0);
    int fd = openat(parent_fd, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, ".."))
            remove_tree(fd, entry->d_name);
    if (folder)
        closedir(folder);
    else if (fd >= 0)
        close(fd);
    (void)unlinkat(parent_fd, name, AT_REMOVEDIR);
}

/* ---- In the keeper ---- */

static bool has_killed;

static bool kill_child(pid_t pid)
{
    has_killed |= kill(pid, SIGKILL) == 0;
    return true;
}

/* The children of each that dies become the keeper's. Another user's process cannot be ended. */
static void end_descendants(void)
{
    do {
        has_killed = false;
        process_survey_descendants(getpid(), kill_child, &(process_survey){0});
    } while (has_killed && wait(NULL) > 0);
}

void keeper_sweep(const char *folder)
{
    end_descendants();
    remove_tree(AT_FDCWD, folder);
}

/* Returns the wait status of the run's first process. */
static int await_run(const keeper *self, pid_t run, pid_t tool, const sigset_t *all)
{
    for (;;) {
        int status;
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
            if (ended == run)
                return status;
        siginfo_t info;
        int number = sigwaitinfo(all, &info);
        /* One that was meant for a lasting keeper's last run may have come too late. */
        if (number == END_SIGNAL &&
            (info.si_code != SI_QUEUE || info.si_value.sival_int == self->run_count))
            (void)kill(run, SIGKILL);
        else if (number > 0 && number != SIGCONT && info.si_code == SI_USER && info.si_pid == tool)
            (void)kill(run, number);
    }
}

static _Noreturn void end_like(int status)
{
    if (WIFSIGNALED(status)) {
        sigset_t fatal;
        sigemptyset(&fatal);
        sigaddset(&fatal, WTERMSIG(status));
        /* Only the run's own core is of use. */
        (void)prctl(PR_SET_DUMPABLE, 0);
        (void)signal(WTERMSIG(status), SIG_DFL);
        (void)sigprocmask(SIG_UNBLOCK, &fatal, NULL);
        (void)raise(WTERMSIG(status));
    }
    _exit(WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
}

static bool become_keeper(void)
{
    return prctl(PR_SET_PDEATHSIG, END_SIGNAL) == 0 && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
}

/*
 * It must outlive whatever kills the tool's group, or all that have the tool's name. From a group
 * of the same session, a run's end would seem to orphan the tool's, and could get all in that a
 * SIGHUP.
 */
static void stand_apart(void)
{
    (void)setsid();
    (void)prctl(PR_SET_NAME, "run-keeper");
}

static pid_t fork_run(const char *folder, pid_t tool)
{
    pid_t own = getpid(), run = getppid() == tool ? fork() : -1;
    if (run == 0 &&
        (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != own || !use_folder(folder)))
        _exit(EXIT_FAILURE);
    return run;
}

static int see_out(const keeper *self, pid_t run, pid_t tool, const sigset_t *all)
{
    int status = run < 0 ? W_EXITCODE(EXIT_FAILURE, 0) : await_run(self, run, tool, all);
    keeper_sweep(self->folder);
    return status;
}

/* Returns in the run alone. */
static void keep(const keeper *self, pid_t tool, const sigset_t *all)
{
    pid_t run = become_keeper() ? fork_run(self->folder, tool) : -1;
    if (run == 0)
        return;
    if (run < 0 && getppid() == tool)
        perror("rondo: cannot start a run");
    stand_apart();
    end_like(see_out(self, run, tool, all));
}

/* ---- In a lasting keeper ---- */

typedef struct {
    int status;
    int error; /* why the run could not start, or 0 */
    int64_t processor_us;
} run_report;

static int64_t processor_us_of(const struct rusage *used)
{
    return (used->ru_utime.tv_sec + used->ru_stime.tv_sec) * G_USEC_PER_SEC +
           used->ru_utime.tv_usec + used->ru_stime.tv_usec;
}

int64_t keeper_processor_us_of_runs(void)
{
    struct rusage used = {0};
    (void)getrusage(RUSAGE_CHILDREN, &used);
    return processor_us_of(&used);
}

static bool drop_streams(void)
{
    int fd = open("/dev/null", O_RDWR | O_CLOEXEC);
    return fd >= 0 && dup2(fd, STDIN_FILENO) >= 0 && dup2(fd, STDOUT_FILENO) >= 0 &&
           dup2(fd, STDERR_FILENO) >= 0 && close(fd) == 0;
}

/* Returns in each run. An order is one message: the run's folder, and what the tool has to say. */
static void keep_many(keeper *self, pid_t tool, const sigset_t *all, struct iovec order)
{
    static char folder[PATH_MAX];
    self->folder = folder;
    char name[16] = "";
    (void)prctl(PR_GET_NAME, name);
    stand_apart();
    struct iovec parts[] = {order, {folder, sizeof folder}};
    while (readv(self->line, parts, G_N_ELEMENTS(parts)) > 0) {
        self->run_count++;
        int64_t before_us = keeper_processor_us_of_runs();
        pid_t run = fork_run(folder, tool);
        if (run == 0) {
            (void)prctl(PR_SET_NAME, name);
            close(self->line);
            return;
        }
        run_report report = {.error = run < 0 ? errno : 0};
        report.status = see_out(self, run, tool, all);
        report.processor_us = keeper_processor_us_of_runs() - before_us;
        if (send(self->line, &report, sizeof report, MSG_NOSIGNAL) < 0 || getppid() != tool)
            break;
        (void)kill(tool, SIGCHLD);
    }
    _exit(EXIT_SUCCESS);
}

/* ---- In the tool ---- */

static void drop_folder(keeper *self)
{
    int cause = errno;
    remove_tree(AT_FDCWD, self->folder);
    g_clear_pointer(&self->folder, g_free);
    errno = cause;
}

pid_t keeper_fork(keeper *self)
{
    sigset_t all, old;
    sigfillset(&all);
    if (sigprocmask(SIG_BLOCK, &all, &old) != 0)
        return -1;
    pid_t tool = getpid();
    self->folder = make_folder();
    self->pid = self->folder ? fork() : -1;
    if (self->pid == 0)
        keep(self, tool, &all);
    else if (self->pid < 0 && self->folder)
        drop_folder(self);
    (void)sigprocmask(SIG_SETMASK, &old, NULL);
    return self->pid;
}

pid_t keeper_open(keeper *self, bool (*prepare)(void *data), void *data, void *order, size_t size)
{
    sigset_t all, old;
    sigfillset(&all);
    int ends[2];
    if (sigprocmask(SIG_BLOCK, &all, &old) != 0)
        return -1;
    pid_t tool = getpid(), pid = -1;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) {
        pid = fork();
        close(ends[pid != 0]);
        if (pid < 0)
            close(ends[0]);
        else
            *self = (keeper){.pid = pid, .line = ends[pid == 0]};
    }
    if (pid == 0) {
        if (!become_keeper() || !drop_streams() || !prepare(data))
            _exit(EXIT_FAILURE);
        keep_many(self, tool, &all, (struct iovec){order, size});
    }
    (void)sigprocmask(SIG_SETMASK, &old, NULL);
    return pid;
}

bool keeper_order(keeper *self, const void *order, size_t size)
{
    if (!(self->folder = make_folder()))
        return false;
    self->run_count++;
    struct iovec parts[] = {{(void *)order, size}, {self->folder, strlen(self->folder) + 1}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = G_N_ELEMENTS(parts)};
    /* That the keeper has ended shows as the end of the run. */
    if (sendmsg(self->line, &message, MSG_NOSIGNAL) >= 0 || errno == EPIPE || errno == ECONNRESET)
        return true;
    self->run_count--;
    drop_folder(self);
    return false;
}

static bool reap(keeper *self, int *status, int64_t *processor_us)
{
    struct rusage used = {0};
    bool has_ended = TEMP_FAILURE_RETRY(wait4(self->pid, status, 0, &used)) > 0;
    *processor_us = processor_us_of(&used);
    if (self->line)
        close(self->line);
    self->pid = self->line = 0;
    return has_ended;
}

void keeper_close(keeper *self)
{
    if (self->pid > 0 && kill(self->pid, SIGKILL) == 0)
        (void)reap(self, &(int){0}, &(int64_t){0});
}

bool keeper_is_over(const keeper *self)
{
    siginfo_t info = {0};
    if (self->line)
        return poll(&(struct pollfd){self->line, POLLIN, 0}, 1, 0) > 0;
    return waitid(P_PID, self->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static bool collect(keeper *self, int *status, int64_t *processor_us)
{
    run_report report;
    if (!self->line ||
        TEMP_FAILURE_RETRY(read(self->line, &report, sizeof report)) != sizeof report)
        return reap(self, status, processor_us);
    *status = report.status;
    *processor_us = report.processor_us;
    errno = report.error;
    return !report.error;
}

bool keeper_finish(keeper *self, int *status, int64_t *processor_us)
{
    union sigval run = {.sival_int = self->run_count};
    bool has_ended = sigqueue(self->pid, END_SIGNAL, run) == 0 && kill(self->pid, SIGCONT) == 0 &&
                     collect(self, status, processor_us);
    /* The keeper itself may have been killed. */
    drop_folder(self);
    return has_ended;
}

bool keeper_enter(void)
{
    static const int passed_on[] = {SIGINT,  SIGTERM, SIGHUP,   SIGQUIT,
                                    SIGUSR1, SIGUSR2, SIGWINCH, SIGCHLD};
    sigset_t signals, old;
    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(passed_on); i++)
        sigaddset(&signals, passed_on[i]);
    if (fflush(NULL) != 0 || sigprocmask(SIG_BLOCK, &signals, &old) != 0)
        return false;
    keeper kept = {0};
    if (keeper_fork(&kept) <= 0) {
        g_free(kept.folder);
        return sigprocmask(SIG_SETMASK, &old, NULL) == 0 && kept.pid == 0;
    }
    int status = W_EXITCODE(EXIT_FAILURE, 0);
    while (waitpid(kept.pid, &status, WNOHANG) == 0) {
        siginfo_t info;
        int number = sigwaitinfo(&signals, &info);
        /* What a terminal sends has reached the run too. */
        if (number > 0 && number != SIGCHLD && info.si_code != SI_KERNEL)
            (void)kill(kept.pid, number);
    }
    drop_folder(&kept);
    end_like(status);
}
