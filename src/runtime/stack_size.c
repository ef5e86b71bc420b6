/* Below what the engine is told of, each stack has room for natives called from the deepest frame.
 */
#include "stack_size.h"

#include <errno.h>
#include <glib.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum {
    KB = 1 << 10,
    MB = 1 << 20,
    PAGE_MULTIPLE = 64 * KB,
    NATIVE_ROOM = MB,
    /* The kernel keeps 128 MB free below the main stack, whatever the limit was at start. */
    MAIN_MOST_KB = 100 * KB,
    THREAD_MOST_KB = 800 * KB,
};

/* The engine's frames are a little larger than V8's, and it keeps a reserve. */
static size_t engine_size(uint64_t size_kb)
{
    size_t size = size_kb * KB;
    return (size + size / 8 + MB / 2) / PAGE_MULTIPLE * PAGE_MULTIPLE;
}

/* The engine reads the limit once, as it starts. If the limit cannot be set, the old one serves. */
const char *stack_size_start_main(uint64_t size_kb, const js_layout *known)
{
    struct rlimit found;
    if (getrlimit(RLIMIT_STACK, &found) != 0)
        return js_start(known);
    rlim_t size = engine_size(size_kb ? MIN(size_kb, MAIN_MOST_KB) : STACK_SIZE_DEFAULT_KB);
    rlim_t lasting =
        size_kb ? MAX(found.rlim_cur, MIN(size + NATIVE_ROOM, found.rlim_max)) : found.rlim_cur;
    (void)setrlimit(RLIMIT_STACK, &(struct rlimit){MIN(size, lasting), found.rlim_max});
    const char *problem = js_start(known);
    (void)setrlimit(RLIMIT_STACK, &(struct rlimit){lasting, found.rlim_max});
    return problem;
}

int thread_stack_open(thread_stack *stack, uint64_t size_kb, pthread_attr_t *attributes)
{
    size_t size = engine_size(MIN(size_kb, THREAD_MOST_KB));
    char *start = mmap(NULL, NATIVE_ROOM + size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        return -errno;
    *stack = (thread_stack){start, NATIVE_ROOM + size};
    if (mprotect(start, PAGE_MULTIPLE, PROT_NONE) != 0)
        return -errno;
    return -pthread_attr_setstack(attributes, start + NATIVE_ROOM, size);
}

void thread_stack_close(thread_stack *stack)
{
    if (stack->start)
        (void)munmap(stack->start, stack->size);
    *stack = (thread_stack){0};
}
