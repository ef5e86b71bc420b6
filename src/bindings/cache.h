/* What the kinds of entry in the cache on disk share. */
#ifndef RONDO_BINDINGS_CACHE_H
#define RONDO_BINDINGS_CACHE_H

#include <stdbool.h>
#include <stddef.h>

/* To be freed with g_free. NULL if the user has no place for a cache. */
char *cache_folder(void);

/* False if it could not be written, which callers need not report. */
bool cache_write(const char *path, const void *entry, size_t size);

#endif
