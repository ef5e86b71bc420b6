/* An engine that has started no thread can be forked, and goes on in each copy. */
#include "huge_code.h"
#include "internals.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* The engine keeps this file open, to see how large its process is. */
static int size_fd = -1;

bool js_forgo_threads(void)
{
    if (unofficial_start() || unofficial_missing(FEATURE_FORKS))
        return false;
    wtf_disable_scavenger();
    return engine.has_no_threads = true;
}

static size_t count_threads(void)
{
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    size_t count = 0;
    while (threads && g_dir_read_name(threads))
        count++;
    return count;
}

static int find_size_fd(void)
{
    g_autoptr(GDir) all = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; all && (name = g_dir_read_name(all));) {
        g_autofree char *link = g_build_filename("/proc/self/fd", name, NULL);
        g_autofree char *target = g_file_read_link(link, NULL);
        if (target && g_pattern_match_simple("/proc/*/statm", target))
            return (int)strtol(name, NULL, 10);
    }
    return -1;
}

bool js_prepare_forks(void)
{
    /* Otherwise each copy would have this to do, and to copy each page that it touched. */
    js_collect_garbage();
    size_fd = find_size_fd();
    return count_threads() == 1 && huge_code_adopt((const void *)JSGlobalContextCreate);
}

const char *js_resume_in_fork(void)
{
    int fd = size_fd < 0 ? -1 : open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        (void)dup3(fd, size_fd, O_CLOEXEC);
        close(fd);
    }
    return chores_renew();
}
