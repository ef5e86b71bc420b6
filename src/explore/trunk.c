#include "trunk.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    int status;
    int error; /* why the run could not start, or 0 */
    bool is_last;
    int64_t processor_us;
} trunk_report;

/* ---- In the trunk ---- */

static struct {
    int line;
    pid_t tool;
} inside;

void trunk_serve(const char *folder, run_order *order)
{
    pid_t own = getpid();
    while (recv(inside.line, order, sizeof *order, 0) == sizeof *order) {
        int64_t before_us = keeper_processor_us_of_runs();
        pid_t run = fork();
        if (run == 0) {
            if (close(inside.line) != 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 ||
                getppid() != own || setpgid(0, 0) != 0)
                break;
            return;
        }
        trunk_report report = {0};
        for (pid_t ended = 0; run > 0 && ended >= 0 && ended != run;)
            if ((ended = wait(&report.status)) < 0)
                run = -1;
        report.error = run < 0 ? errno : 0;
        keeper_sweep(folder);
        report.is_last = mkdir(folder, S_IRWXU) != 0;
        report.processor_us = keeper_processor_us_of_runs() - before_us;
        if (send(inside.line, &report, sizeof report, MSG_NOSIGNAL) < 0)
            break;
        (void)kill(inside.tool, SIGCHLD);
    }
    _exit(EXIT_FAILURE);
}

/* ---- In explore ---- */

pid_t trunk_open(trunk *self, const schedule *plan)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    *self = (trunk){.line = ends[0], .max_delay_ms = plan->max_delay_ms, .seed = plan->seed};
    pid_t tool = getpid(), pid = keeper_fork(&self->kept);
    if (pid != 0)
        close(ends[1]);
    if (pid <= 0)
        close(ends[0]);
    if (pid == 0) {
        inside.line = ends[1];
        inside.tool = tool;
    }
    return pid;
}

bool trunk_serves(const trunk *self, const schedule *plan)
{
    return self->kept.pid > 0 && !keeper_is_over(&self->kept) && self->seed == plan->seed &&
           self->max_delay_ms == plan->max_delay_ms;
}

bool trunk_order(const trunk *self, const run_order *order)
{
    /* That the trunk has ended shows as the end of the run. */
    return send(self->line, order, sizeof *order, MSG_NOSIGNAL) >= 0 || errno == EPIPE ||
           errno == ECONNRESET;
}

static bool take_report(const trunk *self, trunk_report *report, int flags)
{
    return recv(self->line, report, sizeof *report, MSG_DONTWAIT | flags) == sizeof *report;
}

bool trunk_run_is_over(const trunk *self)
{
    return take_report(self, &(trunk_report){0}, MSG_PEEK) || keeper_is_over(&self->kept);
}

static bool end(trunk *self, int *status, int64_t *processor_us)
{
    bool has_ended = keeper_finish(&self->kept, status, processor_us);
    close(self->line);
    *self = (trunk){0};
    return has_ended;
}

bool trunk_finish_run(trunk *self, int *status, int64_t *processor_us)
{
    trunk_report report;
    if (!take_report(self, &report, 0))
        return end(self, status, processor_us);
    if (report.is_last)
        trunk_close(self);
    *status = report.status;
    *processor_us = report.processor_us;
    errno = report.error;
    return !report.error;
}

void trunk_close(trunk *self)
{
    if (self->kept.pid > 0)
        (void)end(self, &(int){0}, &(int64_t){0});
}
