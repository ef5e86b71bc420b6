#include "draft.h"

#include <glib.h>
#include <pthread.h>

static char *file, *draft;

/* Once, as the program may change its environment. */
static void read_environment(void)
{
    file = g_strdup(g_getenv("RONDO_DRAFT_OF"));
    draft = file ? g_strdup(g_getenv("RONDO_DRAFT")) : NULL;
}

const char *draft_or_file(const char *path)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, read_environment);
    return draft && g_str_equal(path, file) ? draft : path;
}
