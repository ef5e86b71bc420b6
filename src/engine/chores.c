/*
 * The engine schedules its chores on a GLib main context. This folds that context into one
 * descriptor, so that the event loop needs to know nothing of GLib.
 */
#include "state.h"

#include <errno.h>
#include <glib.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum { MAX_DESCRIPTORS = 32, MAX_ROUNDS = 16 };

static _Thread_local struct {
    GMainContext *context;
    int epoll_fd, timer_fd;
} chores = {NULL, -1, -1};

static int watch(int fd)
{
    struct epoll_event event = {.events = EPOLLIN};
    int failed = epoll_ctl(chores.epoll_fd, EPOLL_CTL_ADD, fd, &event);
    return failed && errno != EEXIST ? -errno : 0;
}

/* A negative delay disarms the timer. Setting it also clears an earlier expiry. */
static int wake_in(int delay_ms)
{
    struct itimerspec when = {0};
    if (delay_ms >= 0)
        when.it_value = (struct timespec){delay_ms / 1000, delay_ms % 1000 * 1000000L + 1};
    return timerfd_settime(chores.timer_fd, 0, &when, NULL) ? -errno : 0;
}

static const char *open_descriptors(void)
{
    chores.epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    chores.timer_fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
    /* The first round learns the context's descriptors. A short program ends before it. */
    if (chores.epoll_fd < 0 || chores.timer_fd < 0 || watch(chores.timer_fd) || wake_in(10))
        return g_strerror(errno);
    return NULL;
}

static void close_descriptors(void)
{
    if (chores.epoll_fd >= 0)
        close(chores.epoll_fd);
    if (chores.timer_fd >= 0)
        close(chores.timer_fd);
    chores.epoll_fd = chores.timer_fd = -1;
}

const char *chores_start(void)
{
    const char *problem = open_descriptors();
    if (problem)
        return problem;
    chores.context = g_main_context_new_with_flags(G_MAIN_CONTEXT_FLAGS_OWNERLESS_POLLING);
    g_main_context_push_thread_default(chores.context);
    return NULL;
}

const char *chores_renew(void)
{
    close_descriptors();
    return open_descriptors();
}

void chores_stop(void)
{
    if (chores.context) {
        g_main_context_pop_thread_default(chores.context);
        g_main_context_unref(chores.context);
        chores.context = NULL;
    }
    close_descriptors();
}

int js_chores_fd(void)
{
    return chores.epoll_fd;
}

int js_run_chores(void)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        GPollFD fds[MAX_DESCRIPTORS];
        int priority, delay_ms;
        g_main_context_prepare(chores.context, &priority);
        int count = g_main_context_query(chores.context, priority, &delay_ms, fds, MAX_DESCRIPTORS);
        if (count > MAX_DESCRIPTORS)
            return -EMFILE;
        if (g_poll(fds, count, 0) < 0 && errno != EINTR)
            return -errno;
        if (g_main_context_check(chores.context, priority, fds, count)) {
            g_main_context_dispatch(chores.context);
            continue;
        }
        bool woken = false;
        for (int i = 0; i < count; i++) {
            int status = watch(fds[i].fd);
            if (status)
                return status;
            woken |= fds[i].revents != 0;
        }
        /* A wake-up may stand for a deadline that was set after the query. */
        if (!woken)
            return wake_in(delay_ms);
    }
    return wake_in(0);
}
