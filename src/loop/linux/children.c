/* A child is watched through a pidfd, so SIGCHLD stays the program's. */
#include "../launch.h"
#include "../system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t system_child_start(system_poller *poller, const rondo_child_options *options, int *fd)
{
    /* Holding a descriptor meanwhile shows a shortage before the program has done anything. */
    int reserved = fcntl(poller->fd, F_DUPFD_CLOEXEC, 0);
    if (reserved < 0)
        return -errno;
    pid_t pid = launch_program(options);
    close(reserved);
    if (pid < 0 || (*fd = (int)syscall(SYS_pidfd_open, pid, 0)) >= 0)
        return pid;
    int status = -errno;
    if (status != -ESRCH && kill(pid, SIGKILL) == 0)
        while (waitpid(pid, NULL, 0) < 0 && errno == EINTR)
            continue;
    return status;
}

int system_child_kill(const rondo_child *child, int signal_number)
{
    return syscall(SYS_pidfd_send_signal, child->io.fd, signal_number, NULL, 0) == 0 ? 0 : -errno;
}

void system_child_close(rondo_child *child)
{
    close(child->io.fd);
}
