/* Keeps the cache on disk within its bound, by removing the entries that were used longest ago. */
#ifndef RONDO_BINDINGS_CACHE_BOUND_H
#define RONDO_BINDINGS_CACHE_BOUND_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_CACHE_SIZE = 256 << 20 };

/* `root` has a folder of entries for each version. False if there is no way to keep the bound. */
bool cache_make_room(const char *root, size_t size);

#endif
