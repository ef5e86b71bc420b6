/* The files that a worker has opened and not closed. They are closed when its thread ends. */
#include "open_files.h"

#include "request.h"
#include "runtime/runtime.h"

#include <glib.h>
#include <unistd.h>

/* A stream may have taken the descriptor and closed it, and the number be another's by now. */
static void close_if_same(void *key, void *opened, void *data)
{
    (void)data;
    int fd = GPOINTER_TO_INT(key);
    const struct stat *then = opened;
    struct stat now;
    if (fstat(fd, &now) == 0 && now.st_dev == then->st_dev && now.st_ino == then->st_ino)
        close(fd);
}

static void close_all(void *files)
{
    g_hash_table_foreach(files, close_if_same, NULL);
    g_hash_table_unref(files);
}

static GPrivate open_files = G_PRIVATE_INIT(close_all);

void fs_note_opened(int fd)
{
    struct stat opened;
    if (!runtime_is_worker() || fstat(fd, &opened) != 0)
        return;
    GHashTable *files = g_private_get(&open_files);
    if (!files)
        g_private_set(&open_files, files = g_hash_table_new_full(NULL, NULL, NULL, g_free));
    g_hash_table_insert(files, GINT_TO_POINTER(fd), g_memdup2(&opened, sizeof opened));
}

static _Thread_local bool leaves_bare_descriptors;

void fs_leave_bare_descriptors(void)
{
    leaves_bare_descriptors = true;
}

js_value fs_opened_result(fs_request *request)
{
    if (!leaves_bare_descriptors || !g_str_equal(request->operation->name, "fs.open"))
        fs_note_opened((int)request->status);
    return js_int((int)request->status);
}

void fs_note_gone(int fd)
{
    GHashTable *files = g_private_get(&open_files);
    if (files)
        g_hash_table_remove(files, GINT_TO_POINTER(fd));
}

js_value fs_closed_result(fs_request *request)
{
    fs_note_gone(request->fd);
    return js_int(0);
}
