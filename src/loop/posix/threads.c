/* POSIX keeps credentials, and counts sleeps, only for a whole process. */
#include "../system.h"

#include <errno.h>

int system_thread_usage(system_usage *usage)
{
    (void)usage;
    return -ENOTSUP;
}

int system_thread_change_user(const rondo_child_options *options)
{
    (void)options;
    return -ENOTSUP;
}
