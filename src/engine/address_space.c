/* An engine that cannot reserve its addresses aborts or traps with no word. This says why. */
#include "main_stack.h"
#include "state.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static void blame_limit(int number)
{
    static const char message[] = "rondo: cannot start under this `ulimit -v` or `ulimit -d`, as "
                                  "JavaScriptCore reserves far more than it uses. Limit memory "
                                  "with --max-old-space-size or a cgroup.\n";
    (void)number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_FAILURE);
}

static bool is_limited(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

static void on_giving_up(void (*handler)(int))
{
    (void)signal(SIGABRT, handler);
    (void)signal(SIGILL, handler);
    (void)signal(SIGTRAP, handler);
}

void address_space_reserve(void (*start_engine)(void))
{
    bool may_be_refused = is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA);
    if (may_be_refused)
        on_giving_up(blame_limit);
    main_stack_find();
    start_engine();
    if (may_be_refused)
        on_giving_up(SIG_DFL);
}
