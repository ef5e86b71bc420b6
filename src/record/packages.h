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

/* "pg" or "@scope/name", or else NULL. For g_free. */
static inline char *package_name_of(const char *file)
{
    const char *name = package_path_of(file);
    if (!name)
        return NULL;
    const char *after_scope = name[0] == '@' ? strchrnul(name, '/') : name;
    return g_strndup(name, strchrnul(after_scope + (*after_scope == '/'), '/') - name);
}

#endif
