/*
 * Children, each watched through a pidfd, which leaves SIGCHLD to the program. A child is watched
 * through a pidfd, so SIGCHLD stays the program's.
 */
#include "io.h"
#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void *wait_for_exit(void *pid)
{
    while (waitpid((pid_t)(intptr_t)pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    return NULL;
}

static void *as_data(pid_t pid)
{
    return (void *)(intptr_t)pid; /* NOLINT(performance-no-int-to-ptr): never dereferenced */
}

static void stop_watching(rondo_child *child)
{
    io_forget(&child->io);
    close(child->io.fd);
    child->io.fd = -1;
    handle_set_active(&child->handle, false);
}

static void on_io(rondo_io *io, int events)
{
    rondo_child *child = CONTAINER_OF(io, rondo_child, io);
    rondo_loop *loop = io->owner->loop;
    int how = 0;
    pid_t reaped = waitpid(child->pid, &how, WNOHANG);
    if (reaped == 0) {
        /* Until the kernel will watch it, it is asked each turn. A pause keeps that from spinning.
         */
        if (events < 0) {
            system_sleep(NS_PER_MS);
            io_want(io, RONDO_READABLE);
        }
        return;
    }
    int status = reaped < 0 ? -errno : WIFEXITED(how) ? WEXITSTATUS(how) : 0;
    stop_watching(child);
    callback_enter(io->owner);
    if (child->on_exit)
        child->on_exit(child, status, WIFSIGNALED(how) ? WTERMSIG(how) : 0);
    callback_leave(loop);
}

static void stop_child(rondo_handle *handle)
{
    rondo_child *child = (rondo_child *)handle;
    if (child->io.fd < 0)
        return;
    stop_watching(child);
    /* It may outlive the loop, so a thread waits. If none can start, the zombie ends with us. */
    if (waitpid(child->pid, NULL, WNOHANG) == 0)
        (void)launch_thread(NULL, wait_for_exit, as_data(child->pid));
}

int rondo_child_spawn(rondo_loop *loop, rondo_child *child, const rondo_child_options *options,
                      rondo_exit_fn *on_exit)
{
    static const handle_kind kind = {"child", stop_child, NULL};
    if (!options->file || !options->args || options->fd_count < 0)
        return -EINVAL;
    /* Holding a descriptor meanwhile shows a shortage before the program has done anything. */
    int reserved = fcntl(loop->poller.fd, F_DUPFD_CLOEXEC, 0);
    if (reserved < 0)
        return -errno;
    pid_t pid = launch_program(options);
    close(reserved);
    if (pid < 0)
        return pid;
    int fd = (int)syscall(SYS_pidfd_open, pid, 0);
    if (fd < 0) {
        int status = -errno;
        if (status != -ESRCH && kill(pid, SIGKILL) == 0)
            wait_for_exit(as_data(pid));
        return status;
    }
    child->pid = pid;
    child->on_exit = on_exit;
    io_init(&child->io, &child->handle.source, fd, on_io);
    child->io.runs_last = true;
    handle_init(loop, &child->handle, &kind);
    io_want(&child->io, RONDO_READABLE);
    handle_set_active(&child->handle, true);
    return 0;
}

int rondo_child_kill(rondo_child *child, int signal_number)
{
    if (child->io.fd < 0)
        return -ESRCH;
    return syscall(SYS_pidfd_send_signal, child->io.fd, signal_number, NULL, 0) == 0 ? 0 : -errno;
}
