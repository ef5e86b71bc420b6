/* In virtual time, finds the requests that may wait for the other end of their file. */
#include "request.h"

#include "loop/embedding.h"
#include "record/steer.h"
#include "runtime/runtime.h"

#include <fcntl.h>
#include <glib.h>
#include <limits.h>
#include <poll.h>
#include <unistd.h>

static bool is_fifo(const char *path)
{
    struct stat file;
    return path && stat(path, &file) == 0 && S_ISFIFO(file.st_mode);
}

/* Whoever reads the output does so at the machine's speed, which a run must not feel. */
static bool can_block(int fd)
{
    struct stat file;
    if (fd == STDOUT_FILENO || fd == STDERR_FILENO || fstat(fd, &file) != 0)
        return false;
    return (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode) ||
            (S_ISCHR(file.st_mode) && isatty(fd))) &&
           !(fcntl(fd, F_GETFL) & O_NONBLOCK);
}

/* At a position, a read of such a file fails at once. */
static bool reads_on(const fs_request *request)
{
    const char *name = request->operation->name;
    return (g_str_equal(name, "fs.read") && request->numbers[2] < 0) ||
           (g_str_equal(name, "fs.readv") && request->numbers[0] < 0);
}

static bool has_peer(const fs_request *request)
{
    const char *syscall = request->operation->syscall;
    if (g_str_equal(syscall, "open") || g_str_equal(syscall, "copyfile"))
        return is_fifo(request->paths[0]) || is_fifo(request->paths[1]);
    return (reads_on(request) || g_str_equal(syscall, "write")) && can_block(request->fd);
}

/* A small write is atomic, so it cannot block where there is any room. */
static bool writes_at_once(const fs_request *request)
{
    return g_str_equal(request->operation->name, "fs.write") &&
           request->bytes.iov_len <= PIPE_BUF &&
           poll(&(struct pollfd){request->fd, POLLOUT, 0}, 1, 0) == 1;
}

static void run_step(void *data, int fd)
{
    fs_request *request = data;
    fs_step *step = request->next;
    request->next = NULL;
    if (reads_on(request))
        request->fd = fd;
    step(request);
}

bool fs_waits_beside_loop(fs_request *request)
{
    bool is_async = pool_call_is_async(&request->call);
    if (!is_async && rondo_work_in_flight(runtime_loop()) == 0)
        return false;
    if (!request->has_peer && request->next == request->operation->first)
        request->has_peer = has_peer(request);
    if (request->has_peer && !is_async && !writes_at_once(request))
        steer_current()->before_peer_wait();
    return request->has_peer && is_async;
}

bool fs_step_beside_loop(fs_request *request)
{
    peer_call call = {.run = run_step,
                      .data = request,
                      .fd = request->paths[0] ? -1 : request->fd,
                      .is_read = reads_on(request)};
    return !steer_current()->try_peer_call(&request->call.work.source, &call) || request->next;
}
