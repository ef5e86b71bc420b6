#include "processes.h"

#include "schedule.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* NULL if the thread has gone. */
static char *read_about(pid_t pid, pid_t tid, const char *subject)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/%s", pid, tid, subject);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

static const char *field_of(const char *status, const char *heading)
{
    const char *found = status ? strstr(status, heading) : NULL;
    return found ? found + strlen(heading) : "";
}

static GArray *threads_of(pid_t pid)
{
    GArray *threads = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_autofree char *path = g_strdup_printf("/proc/%d/task", pid);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        g_array_append_vals(threads, &(pid_t){(pid_t)strtol(name, NULL, 10)}, 1);
    return threads;
}

void process_survey_thread(pid_t pid, pid_t tid, process_survey *found)
{
    g_autofree char *status = read_about(pid, tid, "status");
    char state = *field_of(status, "\nState:\t");
    uint64_t sleeps = strtoull(field_of(status, "\nvoluntary_ctxt_switches:\t"), NULL, 10);
    found->is_at_work |= state == 'R' || state == 'D' || (state == 'Z' && !process_has_ended(pid));
    found->mark = hash_add(hash_add(hash_add(found->mark, tid), state), sleeps);
}

void process_survey_threads(pid_t pid, bool (*is_passed_over)(pid_t tid), process_survey *found)
{
    g_autoptr(GArray) threads = threads_of(pid);
    for (guint i = 0; i < threads->len && !found->is_at_work; i++)
        if (!is_passed_over || !is_passed_over(g_array_index(threads, pid_t, i)))
            process_survey_thread(pid, g_array_index(threads, pid_t, i), found);
}

unsigned process_survey_descendants(pid_t pid, bool (*is_passed_over)(pid_t pid),
                                    process_survey *found)
{
    unsigned count = 0;
    g_autoptr(GArray) threads = threads_of(pid);
    for (guint i = 0; i < threads->len; i++) {
        g_autofree char *children = read_about(pid, g_array_index(threads, pid_t, i), "children");
        char *rest = children;
        for (pid_t child; rest && (child = (pid_t)strtol(rest, &rest, 10)) > 0; count++)
            process_survey_family(child, is_passed_over, found);
    }
    return count;
}

/* The kernel calls a thread asleep from the start of a wait, and so all through reaping a child. */
static bool only_seems_asleep(pid_t pid)
{
    g_autofree char *call = read_about(pid, pid, "syscall");
    return call && g_str_has_prefix(call, "running");
}

void process_survey_family(pid_t pid, bool (*is_passed_over)(pid_t pid), process_survey *found)
{
    if (is_passed_over(pid))
        return;
    process_survey_threads(pid, NULL, found);
    found->processor_us += process_processor_us(pid);
    bool is_leaf =
        process_survey_descendants(pid, is_passed_over, found) == 0 && !process_has_ended(pid);
    found->has_leaf |= is_leaf;
    /* A shell that was seen asleep may have reaped its child since, and be about to end. */
    found->mark = hash_add(found->mark, is_leaf);
    found->is_at_work = found->is_at_work || only_seems_asleep(pid);
}

bool process_has_ended(pid_t pid)
{
    struct pollfd ending = {(int)syscall(SYS_pidfd_open, pid, 0), POLLIN, 0};
    if (ending.fd < 0)
        return errno != EMFILE && errno != ENFILE && errno != ENOMEM;
    bool has_ended = poll(&ending, 1, 0) == 1;
    close(ending.fd);
    return has_ended;
}

bool process_is_stopped(pid_t pid)
{
    g_autofree char *status = read_about(pid, pid, "status");
    return *field_of(status, "\nState:\t") == 'T';
}

int64_t process_processor_us(pid_t pid)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return used.tv_sec * G_USEC_PER_SEC + used.tv_nsec / 1000;
}
