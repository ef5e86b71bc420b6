/*
 * The engine asks the C library for a stack's bounds, and for the main thread's glibc reads all of
 * /proc/self/maps. They follow from the limit and from what the loader has noted.
 */
#include "main_stack.h"

#include "unofficial.h"

#include <sys/resource.h>
#include <unistd.h>

static _Thread_local stack_bounds known;

void main_stack_find(void)
{
#ifdef __GLIBC__
    extern char *__libc_stack_end; /* NOLINT(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return;
    uintptr_t page_size = (uintptr_t)getpagesize(), here = (uintptr_t)__builtin_frame_address(0);
    uintptr_t origin = ((uintptr_t)__libc_stack_end | (page_size - 1)) + 1;
    /* As the engine does, this leaves out a guard page. */
    uintptr_t bound = origin - (limit.rlim_cur - page_size);
    if (gettid() == getpid() && bound < here && here < origin)
        known = (stack_bounds){origin, bound};
#endif
}

stack_bounds wtf_own_stack(void)
{
    return known.origin ? known : ORIGINAL(wtf_own_stack)();
}
