/* What the process has used of memory and processors. */
#include "engine/contexts.h"
#include "runtime/binding.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static js_value microseconds(struct timeval time)
{
    return js_number((double)time.tv_sec * 1e6 + (double)time.tv_usec);
}

static js_value resource_usage(js_args args)
{
    struct rusage usage;
    if (getrusage(js_is_true(js_arg(args, 0)) ? RUSAGE_THREAD : RUSAGE_SELF, &usage) < 0)
        return js_int(-errno);
    const long counts[] = {
        usage.ru_maxrss, usage.ru_ixrss,    usage.ru_idrss,   usage.ru_isrss,   usage.ru_minflt,
        usage.ru_majflt, usage.ru_nswap,    usage.ru_inblock, usage.ru_oublock, usage.ru_msgsnd,
        usage.ru_msgrcv, usage.ru_nsignals, usage.ru_nvcsw,   usage.ru_nivcsw,
    };
    enum { TIMES = 2, COUNTS = sizeof counts / sizeof *counts };
    js_value fields[TIMES + COUNTS] = {microseconds(usage.ru_utime), microseconds(usage.ru_stime)};
    for (size_t i = 0; i < COUNTS; i++)
        fields[TIMES + i] = js_number((double)counts[i]);
    return js_array(fields, TIMES + COUNTS);
}

static js_value resident_size(js_args args)
{
    (void)args;
    int fd = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return js_int(-errno);
    char line[256] = {0};
    int status = read(fd, line, sizeof line - 1) < 0 ? -errno : 0;
    close(fd);
    if (status < 0)
        return js_int(status);
    char *resident_pages;
    (void)strtod(line, &resident_pages); /* past the size of the address space */
    return js_number(strtod(resident_pages, NULL) * getpagesize());
}

static js_value heap_sizes(js_args args)
{
    (void)args;
    js_heap_sizes heap;
    js_value sizes = js_object();
    bool filled = js_measure_heap(&heap) &&
                  js_set(sizes, "used", js_number((double)(heap.used - heap.external))) &&
                  js_set(sizes, "capacity", js_number((double)(heap.capacity - heap.external))) &&
                  js_set(sizes, "external", js_number((double)heap.external)) &&
                  js_set(sizes, "limit", js_number((double)js_heap_limit()));
    return filled ? sizes : NULL;
}

static js_value heap_details(js_args args)
{
    (void)args;
    js_heap_details heap;
    struct mallinfo2 c_heap = mallinfo2();
    js_value details = js_object(), contexts = js_list_contexts();
    bool filled = contexts && js_detail_heap(&heap) &&
                  js_set(details, "code", js_number((double)heap.code)) &&
                  js_set(details, "holds", js_number((double)heap.holds)) &&
                  js_set(details, "contexts", js_number(1.0 + js_length(contexts))) &&
                  js_set(details, "malloced", js_number((double)(c_heap.uordblks + c_heap.hblkhd)));
    return filled ? details : NULL;
}

static const binding_function functions[] = {
    {"heap", heap_sizes},
    {"heapDetails", heap_details},
    {"resources", resource_usage},
    {"residentSize", resident_size},
    {0},
};

BINDING("usage", functions, NULL);
