#include "paths.h"

#include <glib.h>

char *path_from(const char *folder, const char *path)
{
    g_auto(GStrv) from = g_strsplit(folder + 1, "/", -1), to = g_strsplit(path + 1, "/", -1);
    size_t shared = 0;
    while (from[shared] && !g_strcmp0(from[shared], to[shared]))
        shared++;
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    for (size_t i = shared; from[i]; i++)
        g_strv_builder_add(parts, "..");
    g_strv_builder_addv(parts, (const char **)to + shared);
    g_auto(GStrv) all = g_strv_builder_end(parts);
    return all[0] ? g_strjoinv("/", all) : g_strdup(".");
}
