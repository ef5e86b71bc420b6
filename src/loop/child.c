/* Children: their exits, and reaping them. */
#include "io.h"
#include "launch.h"

#include <errno.h>
#include <sys/wait.h>

enum { ENDED = -1 };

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
    system_child_close(child);
    child->io.fd = ENDED;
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
    if (child->io.fd == ENDED)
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
    int fd;
    pid_t pid = system_child_start(&loop->poller.system, options, &fd);
    if (pid < 0)
        return pid;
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
    if (child->io.fd == ENDED)
        return -ESRCH;
    return system_child_kill(child, signal_number);
}
