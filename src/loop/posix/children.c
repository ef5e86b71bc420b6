/* A child is asked whether it has ended, so SIGCHLD stays the program's. */
#include "../launch.h"
#include "asked.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>

pid_t system_child_start(system_poller *poller, const rondo_child_options *options, int *fd)
{
    (void)poller;
    *fd = FD_OF_CHILD;
    return launch_program(options);
}

/* It is left to be reaped, which keeps its id from going to another process. */
static int peek(const rondo_child *child, siginfo_t *info)
{
    info->si_pid = 0;
    return waitid(P_PID, (id_t)child->pid, info, WEXITED | WNOHANG | WNOWAIT);
}

bool child_has_ended(const rondo_child *child)
{
    siginfo_t info;
    return peek(child, &info) != 0 || info.si_pid != 0;
}

int system_child_kill(const rondo_child *child, int signal_number)
{
    siginfo_t info;
    /* If it was reaped by other means, the id may be another's by now. */
    if (peek(child, &info) != 0)
        return -ESRCH;
    return kill(child->pid, signal_number) == 0 ? 0 : -errno;
}

void system_child_close(rondo_child *child)
{
    (void)child;
}
