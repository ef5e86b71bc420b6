#include "title.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/prctl.h>

static struct {
    char *start;
    size_t size;
    char **copy;
} line;

char **title_take_arguments(char **argv)
{
    line.start = argv[0];
    /* A loader may have moved some. */
    for (char **word = argv; *word && *word == line.start + line.size; word++)
        line.size += strlen(*word) + 1;
    return line.copy = g_strdupv(argv);
}

int title_set(const char *title)
{
    if (line.size > 0) {
        memset(line.start, 0, line.size);
        g_strlcpy(line.start, title, line.size);
    }
    return prctl(PR_SET_NAME, title) < 0 ? -errno : 0;
}
