#include "descriptors.h"

#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/timerfd.h>
#include <unistd.h>

typedef enum { FD_STATELESS, FD_EPOLL, FD_EVENT, FD_TIMER, FD_PIPE, FD_SIZE } descriptor_kind;

typedef struct descriptor {
    int fd, status_flags, fd_flags;
    char *target, *info; /* as /proc has them */
    descriptor_kind kind;
    struct itimerspec timer;
    const struct descriptor *other_end;
} descriptor;

static GArray *inherited, *saved;

static GArray *list_open(void)
{
    GArray *all = g_array_new(TRUE, TRUE, sizeof(descriptor));
    g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *link = g_build_filename("/proc/self/fd", name, NULL);
        descriptor next = {.fd = (int)strtol(name, NULL, 10),
                           .target = g_file_read_link(link, NULL)};
        /* One is the listing's own. */
        if (next.target && !g_pattern_match_simple("/proc/*/fd", next.target))
            g_array_append_val(all, next);
        else
            g_free(next.target);
    }
    return all;
}

/* A list ends with one that has no target. */
static descriptor *first_of(const GArray *list)
{
    return (descriptor *)list->data;
}

void descriptors_note_inherited(void)
{
    inherited = list_open();
}

static bool is_inherited(const descriptor *one)
{
    for (descriptor *each = first_of(inherited); each->target; each++)
        if (each->fd == one->fd)
            return g_str_equal(each->target, one->target);
    return false;
}

/* Only an empty pipe from the process to itself will do, as the loop has for signals. */
static bool pair_pipe(descriptor *one)
{
    int count = 0, unread = 0;
    for (descriptor *each = first_of(saved); each->target; each++)
        if (each != one && g_str_equal(each->target, one->target)) {
            one->other_end = each;
            count++;
        }
    return count == 1 && ioctl(one->fd, FIONREAD, &unread) == 0 && unread == 0 &&
           ((one->status_flags ^ fcntl(one->other_end->fd, F_GETFL)) & O_ACCMODE) == O_WRONLY;
}

static bool save(descriptor *one)
{
    static const struct {
        const char *pattern;
        descriptor_kind kind;
    } kinds[] = {
        {"/dev/null", FD_STATELESS},          {"/dev/urandom", FD_STATELESS},
        {"anon_inode:[eventpoll]", FD_EPOLL}, {"anon_inode:[eventfd]", FD_EVENT},
        {"anon_inode:[timerfd]", FD_TIMER},   {"pipe:*", FD_PIPE},
        {"/proc/*/statm", FD_SIZE},
    };
    size_t i = 0;
    while (i < G_N_ELEMENTS(kinds) && !g_pattern_match_simple(kinds[i].pattern, one->target))
        i++;
    g_autofree char *path = g_strdup_printf("/proc/self/fdinfo/%d", one->fd);
    if (i == G_N_ELEMENTS(kinds) || !g_file_get_contents(path, &one->info, NULL, NULL))
        return false;
    one->kind = kinds[i].kind;
    one->status_flags = fcntl(one->fd, F_GETFL);
    one->fd_flags = fcntl(one->fd, F_GETFD);
    if (one->kind == FD_TIMER)
        return timerfd_gettime(one->fd, &one->timer) == 0;
    return one->kind != FD_PIPE || pair_pipe(one);
}

bool descriptors_save(int spared)
{
    saved = list_open();
    for (descriptor *each = first_of(saved); each->target; each++)
        if (each->fd != spared && !is_inherited(each) && !save(each))
            return false;
    return saved->len > 0;
}

static uint64_t field_of(const char *info, const char *name, int base)
{
    const char *found = strstr(info, name);
    return found ? strtoull(found + strlen(name), NULL, base) : 0;
}

static bool replace(const descriptor *old, int fd)
{
    return fd >= 0 && fcntl(fd, F_SETFL, old->status_flags) == 0 &&
           dup3(fd, old->fd, old->fd_flags & FD_CLOEXEC ? O_CLOEXEC : 0) >= 0 && close(fd) == 0;
}

static bool renew(const descriptor *old)
{
    int ends[2];
    struct itimerspec timer = old->timer;
    switch (old->kind) {
    case FD_EPOLL:
        return replace(old, epoll_create1(0));
    case FD_EVENT:
        return replace(old, eventfd((unsigned)field_of(old->info, "eventfd-count:", 16), 0));
    case FD_TIMER:
        /* One that has run out does so again. */
        if (field_of(old->info, "ticks:", 10))
            timer.it_value = (struct timespec){0, 1};
        return replace(old, timerfd_create((int)field_of(old->info, "clockid:", 10), 0)) &&
               timerfd_settime(old->fd, 0, &timer, NULL) == 0;
    case FD_PIPE:
        return (old->status_flags & O_ACCMODE) == O_WRONLY ||
               (pipe(ends) == 0 && replace(old, ends[0]) && replace(old->other_end, ends[1]));
    case FD_SIZE:
        return replace(old, open("/proc/self/statm", O_RDONLY));
    case FD_STATELESS:
        break;
    }
    return true;
}

static bool watch_again(const descriptor *epoll)
{
    for (const char *row = epoll->info; (row = strstr(row, "tfd:")); row++) {
        struct epoll_event event = {(uint32_t)field_of(row, "events:", 16),
                                    {.u64 = field_of(row, "data:", 16)}};
        if (epoll_ctl(epoll->fd, EPOLL_CTL_ADD, (int)field_of(row, "tfd:", 10), &event) != 0)
            return false;
    }
    return true;
}

bool descriptors_renew(void)
{
    for (descriptor *each = first_of(saved); each->target; each++)
        if (!renew(each))
            return false;
    for (descriptor *each = first_of(saved); each->target; each++)
        if (each->kind == FD_EPOLL && !watch_again(each))
            return false;
    return true;
}
