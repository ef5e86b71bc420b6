/* Preloaded into a real Node, it makes system calls late at random, as a busy machine does. */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdint.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <unistd.h>

enum { ONE_IN = 3, MIN_DELAY_US = 250, MAIN_DOUBLINGS = 5, POOL_DOUBLINGS = 9 };

static void maybe_delay(void)
{
    uint32_t dice[2];
    uint32_t doublings = gettid() == getpid() ? MAIN_DOUBLINGS : POOL_DOUBLINGS;
    if (getrandom(dice, sizeof dice, 0) == sizeof dice && dice[0] % ONE_IN == 0)
        usleep(MIN_DELAY_US << dice[1] % doublings);
}

#define CALL_LATE(name, ...)                                                                       \
    (maybe_delay(), ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))(__VA_ARGS__))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return CALL_LATE(open, path, flags, mode);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int access(const char *path, int mode)
{
    return CALL_LATE(access, path, mode);
}

ssize_t read(int fd, void *bytes, size_t size)
{
    return CALL_LATE(read, fd, bytes, size);
}

ssize_t write(int fd, const void *bytes, size_t size)
{
    return CALL_LATE(write, fd, bytes, size);
}

int epoll_pwait(int fd, struct epoll_event *events, int count, int timeout_ms, const sigset_t *mask)
{
    return CALL_LATE(epoll_pwait, fd, events, count, timeout_ms, mask);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
