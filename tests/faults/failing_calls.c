/* CMakeLists.txt reads the names of the functions to redirect from this file. */
#include "failing_calls.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum { INTERRUPTS = 1 << FAULT_INTERRUPTED, WAITS = INTERRUPTS | 1 << FAULT_NOT_READY };

typedef struct function {
    const char *name;
    int error;
    unsigned passing_faults; /* a bit for each fault_kind */
    atomic_bool has_failed;
    struct function *next;
} function;

static function *functions;
static _Atomic fault_kind armed;
static atomic_long calls_left, failures, allocations, unfreed;
static function *_Atomic failed;

void fault_arm(fault_kind kind, long call_number)
{
    failed = NULL;
    failures = 0;
    calls_left = call_number;
    armed = kind;
}

void fault_lift(void)
{
    armed = FAULT_NONE;
}

const char *fault_function(void)
{
    return failed ? failed->name : NULL;
}

int fault_error(void)
{
    return failed ? failed->error : 0;
}

long failure_count(void)
{
    return failures;
}

const char *function_never_failed(void)
{
    for (const function *each = functions; each; each = each->next)
        if (!each->has_failed)
            return each->name;
    return NULL;
}

long allocation_count(void)
{
    return allocations;
}

long unfreed_count(void)
{
    return unfreed;
}

/* Sets errno if it is this call's turn. */
static bool must_fail(function *called)
{
    fault_kind kind = armed;
    bool passes = kind == FAULT_INTERRUPTED || kind == FAULT_NOT_READY;
    if (kind == FAULT_NONE || (passes && !(called->passing_faults & 1 << kind)))
        return false;
    if (--calls_left != 0 && !(kind == FAULT_LASTING && failed == called))
        return false;
    failed = called;
    failures++;
    called->has_failed = true;
    errno = kind == FAULT_INTERRUPTED ? EINTR : kind == FAULT_NOT_READY ? EAGAIN : called->error;
    return true;
}

#define FUNCTION(call, code, passing)                                                              \
    static function call##_function = {                                                            \
        .name = #call, .error = (code), .passing_faults = (passing)};                              \
    __attribute__((constructor)) static void list_##call(void)                                     \
    {                                                                                              \
        call##_function.next = functions;                                                          \
        functions = &call##_function;                                                              \
    }
#define WRAP(call, type, parameters, arguments, code, passing, failure)                            \
    FUNCTION(call, code, passing)                                                                  \
    type __wrap_##call parameters                                                                  \
    {                                                                                              \
        return must_fail(&call##_function) ? (failure) : call arguments;                           \
    }

/* ---- Memory ---- */

static void *counted(void *block, bool is_new)
{
    allocations++;
    unfreed += block && is_new;
    return block;
}

#define WRAP_ALLOCATOR(call, parameters, arguments, is_new)                                        \
    FUNCTION(call, ENOMEM, 0)                                                                      \
    void *__wrap_##call parameters                                                                 \
    {                                                                                              \
        bool was_new = is_new;                                                                     \
        return must_fail(&call##_function) ? NULL : counted(call arguments, was_new);              \
    }

/* clang-format off */
WRAP_ALLOCATOR(malloc, (size_t size), (size), true)
WRAP_ALLOCATOR(calloc, (size_t count, size_t size), (count, size), true)
WRAP_ALLOCATOR(reallocarray, (void *old, size_t count, size_t size), (old, count, size), !old)
WRAP_ALLOCATOR(strdup, (const char *text), (text), true)

void __wrap_free(void *block)
{
    unfreed -= block != NULL;
    free(block);
}

/* ---- Calls that set errno ---- */

#define WRAP_CALL(call, code, parameters, arguments) WRAP(call, int, parameters, arguments, code, 0, -1)
#define WRAP_IO(call, parameters, arguments) WRAP(call, ssize_t, parameters, arguments, ENOMEM, WAITS, -1)

WRAP_CALL(pipe2, EMFILE, (int *fds, int flags), (fds, flags))
WRAP_CALL(socket, EMFILE, (int family, int type, int protocol), (family, type, protocol))
WRAP_CALL(open, EMFILE, (const char *path, int flags), (path, flags))
WRAP_CALL(dup3, EBUSY, (int from, int to, int flags), (from, to, flags))
WRAP_CALL(fcntl, EMFILE, (int fd, int command, int value), (fd, command, value))
WRAP_CALL(ioctl, EIO, (int fd, unsigned long request, void *value), (fd, request, value))
WRAP_CALL(fstat, ENOMEM, (int fd, struct stat *status), (fd, status))
WRAP_CALL(faccessat, EACCES, (int fd, const char *path, int mode, int flags), (fd, path, mode, flags))
WRAP_CALL(unlink, EIO, (const char *path), (path))
WRAP_CALL(bind, EADDRINUSE, (int fd, const struct sockaddr *to, socklen_t size), (fd, to, size))
WRAP_CALL(connect, EADDRNOTAVAIL, (int fd, const struct sockaddr *to, socklen_t size), (fd, to, size))
WRAP_CALL(listen, EADDRINUSE, (int fd, int backlog), (fd, backlog))
WRAP_CALL(shutdown, ENOTCONN, (int fd, int how), (fd, how))
WRAP_CALL(getsockname, ENOBUFS, (int fd, struct sockaddr *name, socklen_t *size), (fd, name, size))
WRAP_CALL(getsockopt, ENOBUFS, (int fd, int level, int name, void *value, socklen_t *size),
          (fd, level, name, value, size))
WRAP_CALL(setsockopt, ENOBUFS, (int fd, int level, int name, void *value, socklen_t size),
          (fd, level, name, value, size))
WRAP(accept4, int, (int fd, struct sockaddr *peer, socklen_t *size, int flags),
     (fd, peer, size, flags), EMFILE, WAITS, -1)
WRAP_IO(recv, (int fd, void *bytes, size_t size, int flags), (fd, bytes, size, flags))
WRAP_IO(recvmsg, (int fd, struct msghdr *message, int flags), (fd, message, flags))
WRAP_IO(recvfrom, (int fd, void *bytes, size_t size, int flags, struct sockaddr *from, socklen_t *from_size),
        (fd, bytes, size, flags, from, from_size))
WRAP_IO(writev, (int fd, const struct iovec *parts, int count), (fd, parts, count))
WRAP_IO(send, (int fd, const void *bytes, size_t size, int flags), (fd, bytes, size, flags))
WRAP_IO(sendmsg, (int fd, const struct msghdr *message, int flags), (fd, message, flags))
WRAP_IO(sendto, (int fd, const void *bytes, size_t size, int flags, const struct sockaddr *to, socklen_t to_size),
        (fd, bytes, size, flags, to, to_size))
WRAP(getaddrinfo, int, (const char *host, const char *service, const struct addrinfo *hints, struct addrinfo **found),
     (host, service, hints, found), EMFILE, 0, EAI_SYSTEM)
WRAP(getnameinfo, int, (const struct sockaddr *address, socklen_t size, char *host, socklen_t host_size,
                        char *service, socklen_t service_size, int flags),
     (address, size, host, host_size, service, service_size, flags), EMFILE, 0, EAI_SYSTEM)

/* ---- Calls that return the error ---- */

#define WRAP_POSIX(call, code, parameters, arguments) WRAP(call, int, parameters, arguments, code, 0, code)
typedef posix_spawn_file_actions_t actions;

WRAP_POSIX(ptsname_r, ENOTTY, (int fd, char *path, size_t size), (fd, path, size))
WRAP_POSIX(ttyname_r, ENODEV, (int fd, char *path, size_t size), (fd, path, size))
WRAP_POSIX(pthread_mutex_init, ENOMEM, (pthread_mutex_t *lock, const pthread_mutexattr_t *how), (lock, how))
WRAP_POSIX(pthread_cond_init, ENOMEM, (pthread_cond_t *condition, const pthread_condattr_t *how), (condition, how))
WRAP_POSIX(pthread_create, EAGAIN, (pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *data),
           (thread, how, run, data))
WRAP_POSIX(posix_spawn, EAGAIN, (pid_t *pid, const char *path, const actions *list, const posix_spawnattr_t *how,
                                 char *const *args, char *const *env),
           (pid, path, list, how, args, env))
WRAP_POSIX(posix_spawnattr_init, ENOMEM, (posix_spawnattr_t *how), (how))
WRAP_POSIX(posix_spawn_file_actions_init, ENOMEM, (actions *list), (list))
WRAP_POSIX(posix_spawn_file_actions_addclose, ENOMEM, (actions *list, int fd), (list, fd))
WRAP_POSIX(posix_spawn_file_actions_addclosefrom_np, ENOMEM, (actions *list, int fd), (list, fd))
WRAP_POSIX(posix_spawn_file_actions_adddup2, ENOMEM, (actions *list, int from, int to), (list, from, to))
WRAP_POSIX(posix_spawn_file_actions_addchdir_np, ENOMEM, (actions *list, const char *path), (list, path))
WRAP_POSIX(posix_spawn_file_actions_addopen, ENOMEM, (actions *list, int fd, const char *path, int flags, mode_t mode),
           (list, fd, path, flags, mode))

/* ---- Calls of one back end ---- */

#ifdef RONDO_BACKEND_POSIX
WRAP(poll, int, (struct pollfd *fds, nfds_t count, int timeout_ms), (fds, count, timeout_ms), ENOMEM, INTERRUPTS, -1)
WRAP_CALL(stat, EIO, (const char *path, struct stat *status), (path, status))
WRAP_CALL(fstatat, EIO, (int fd, const char *path, struct stat *status, int flags), (fd, path, status, flags))
WRAP(realpath, char *, (const char *path, char *whole), (path, whole), EIO, 0, NULL)
WRAP(opendir, DIR *, (const char *path), (path), EMFILE, 0, NULL)
WRAP(readdir, struct dirent *, (DIR *folder), (folder), EIO, 0, NULL)
#else
WRAP_CALL(epoll_create1, EMFILE, (int flags), (flags))
WRAP_CALL(eventfd, EMFILE, (unsigned value, int flags), (value, flags))
WRAP_CALL(inotify_init1, EMFILE, (int flags), (flags))
WRAP_CALL(inotify_add_watch, ENOSPC, (int fd, const char *path, uint32_t mask), (fd, path, mask))
WRAP(epoll_wait, int, (int fd, struct epoll_event *events, int count, int timeout_ms),
     (fd, events, count, timeout_ms), EINVAL, INTERRUPTS, -1)
FUNCTION(epoll_ctl, ENOSPC, 0)
int __wrap_epoll_ctl(int poller, int operation, int fd, struct epoll_event *event)
{
    bool fails = operation != EPOLL_CTL_DEL && must_fail(&epoll_ctl_function);
    return fails ? -1 : epoll_ctl(poller, operation, fd, event);
}
FUNCTION(syscall, EPERM, 0)
long __wrap_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    return number != SYS_futex && must_fail(&syscall_function) ? -1
                                                               : syscall(number, a, b, c, d, e, f);
}
#endif

/* ---- Calls of which only some uses can fail ---- */

FUNCTION(read, EIO, WAITS)
/* clang-format on */

/* Nothing keeps a pipe from being read for long. */
ssize_t __wrap_read(int fd, void *bytes, size_t size)
{
    struct stat status;
    bool is_spared = armed == FAULT_LASTING && fstat(fd, &status) == 0 && S_ISFIFO(status.st_mode);
    return !is_spared && must_fail(&read_function) ? -1 : read(fd, bytes, size);
}
