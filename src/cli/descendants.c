#include "descendants.h"

#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

/* 0 if it has none, or has gone. Its `stat` reads "pid (name) state parent ...". */
static pid_t parent_of(pid_t pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
    g_autofree char *text = NULL;
    const char *name_end = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    return name_end ? (pid_t)g_ascii_strtoll(name_end + strlen(") S "), NULL, 10) : 0;
}

static bool is_descendant(pid_t pid)
{
    while ((pid = parent_of(pid)) > 0)
        if (pid == getpid())
            return true;
    return false;
}

void descendants_signal(int number)
{
    /* All are found first, since one whose parent has ended is no descendant any more. */
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        pid_t pid = (pid_t)g_ascii_strtoll(name, NULL, 10);
        if (pid > 0 && getpgid(pid) == getpgrp() && is_descendant(pid))
            g_array_append_val(found, pid);
    }
    for (guint i = 0; i < found->len; i++)
        (void)kill(g_array_index(found, pid_t, i), number);
}
