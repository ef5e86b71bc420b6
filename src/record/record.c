#include "record.h"

#include <glib.h>
#include <string.h>

enum { MAX_COMMAND_CHARACTERS = 120 };

source_resource resource_copy(const source_resource *original)
{
    source_resource copy = *original;
    copy.path = g_strdup(original->path);
    copy.second_path = g_strdup(original->second_path);
    return copy;
}

void resource_clear(source_resource *owned)
{
    g_free((char *)owned->path);
    g_free((char *)owned->second_path);
    *owned = (source_resource){0};
}

static void add_role(GString *text, source_role role, int fd)
{
    static const char *const words[] = {
        [ROLE_NONE] = "",
        [ROLE_CLIENT] = "to ",
        [ROLE_ACCEPTED] = "from ",
        [ROLE_BOUND] = "on ",
        [ROLE_CHILD_STDIN] = "stdin of ",
        [ROLE_CHILD_STDOUT] = "stdout of ",
        [ROLE_CHILD_STDERR] = "stderr of ",
        [ROLE_CHILD_IPC] = "IPC channel of ",
        [ROLE_PARENT_IPC] = "IPC channel to the parent",
        [ROLE_TO_WORKER] = "to ",
    };
    if (role == ROLE_CHILD_STDIO)
        g_string_append_printf(text, "stdio[%d] of ", fd);
    else
        g_string_append(text, words[role]);
}

static void add_process(GString *text, const source_resource *process)
{
    g_autofree char *command = g_utf8_make_valid(process->command, -1);
    bool is_long = g_utf8_strlen(command, -1) > MAX_COMMAND_CHARACTERS;
    if (is_long)
        *g_utf8_offset_to_pointer(command, MAX_COMMAND_CHARACTERS) = '\0';
    g_string_append_printf(text, "%s%s", command, is_long ? "..." : "");
    if (process->pid)
        g_string_append_printf(text, " (pid %d)", process->pid);
}

static void add_resource(GString *text, const source_resource *touched)
{
    static const char *const standard[] = {"standard input", "standard output", "standard error"};
    switch (touched->type) {
    case RESOURCE_NONE:
        break;
    case RESOURCE_FILE:
    case RESOURCE_SOCKET:
    case RESOURCE_HOST:
    case RESOURCE_NAMED:
        g_string_append(text, touched->path);
        if (touched->second_path)
            g_string_append_printf(text, " to %s", touched->second_path);
        break;
    case RESOURCE_DESCRIPTOR:
        if ((unsigned)touched->fd < G_N_ELEMENTS(standard))
            g_string_append(text, standard[touched->fd]);
        else
            g_string_append_printf(text, "descriptor %d", touched->fd);
        break;
    case RESOURCE_PEER:
        g_string_append_printf(text, strchr(touched->host, ':') ? "[%s]:%d" : "%s:%d",
                               touched->host, touched->port);
        break;
    case RESOURCE_PROCESS:
        add_process(text, touched);
        break;
    case RESOURCE_THREAD:
        if (touched->path)
            g_string_append(text, touched->path);
        else
            g_string_append_printf(text, "thread %" G_GUINT64_FORMAT, touched->number);
        break;
    case RESOURCE_SIGNAL:
        g_string_append_printf(text, "SIG%s", sigabbrev_np((int)touched->number));
        break;
    case RESOURCE_BYTES:
    case RESOURCE_ITERATIONS:
        g_string_append_printf(text, "%" G_GUINT64_FORMAT " %s", touched->number,
                               touched->type == RESOURCE_BYTES ? "bytes" : "iterations");
    }
}

char *resource_to_text(const source_resource *touched, source_role role)
{
    if (touched->type == RESOURCE_NONE && role == ROLE_NONE)
        return NULL;
    GString *text = g_string_new(NULL);
    add_role(text, role, touched->fd);
    add_resource(text, touched);
    return g_string_free(text, FALSE);
}

char *record_detail(const source_record *record)
{
    bool tells_delay = record->is_timed && record->resource.type == RESOURCE_NONE;
    return tells_delay ? g_strdup_printf("%u ms", record->timer.delay_ms)
                       : resource_to_text(&record->resource, record->role);
}
