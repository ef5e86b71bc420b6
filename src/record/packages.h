/* The one test of whether a file is a package's, and not the user's. For any thread. */
#ifndef RONDO_PACKAGES_H
#define RONDO_PACKAGES_H

#include <glib.h>
#include <string.h>

/* What follows the last node_modules in a path, such as "pg/lib/client.js", or else NULL. */
static inline const char *package_path_of(const char *file)
{
    const char *folder = g_strrstr(file, "/node_modules/");
    return folder ? folder + strlen("/node_modules/") : NULL;
}

#endif
