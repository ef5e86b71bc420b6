/* Part of a sanitized rondo, which ends by quick_exit and so would never be searched for leaks. */
#include <stdlib.h>

void __lsan_do_leak_check(void);

/* The engine hides some of its pointers from the search. */
const char *__lsan_default_suppressions(void)
{
    return "leak:libjavascriptcoregtk";
}

/* With only the caller of malloc on record, that does not match what natives allocate. */
const char *__lsan_default_options(void)
{
    return "malloc_context_size=2:print_suppressions=0";
}

__attribute__((constructor)) static void check_leaks_at_exit(void)
{
    if (at_quick_exit(__lsan_do_leak_check) != 0)
        abort();
}
