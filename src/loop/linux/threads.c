#include "../system.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

int system_thread_usage(system_usage *usage)
{
    struct rusage used;
    if (getrusage(RUSAGE_THREAD, &used) != 0)
        return -errno;
    uint64_t seconds = used.ru_utime.tv_sec + used.ru_stime.tv_sec;
    uint64_t us = seconds * 1000000 + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
    *usage = (system_usage){us * 1000, used.ru_nvcsw};
    return 0;
}

/*
 * The kernel keeps credentials by thread. Only libc's wrappers spread a change to the others. It
 * marks the whole process as not dumpable, as after any change of user.
 */
int system_thread_change_user(const rondo_child_options *options)
{
    /* Without privilege this fails, and then there are no groups to lose. */
    (void)syscall(SYS_setgroups, 0, NULL);
    bool failed =
        (options->flags & RONDO_CHILD_SET_GID && syscall(SYS_setgid, options->gid) != 0) ||
        (options->flags & RONDO_CHILD_SET_UID && syscall(SYS_setuid, options->uid) != 0);
    return failed ? -errno : 0;
}
