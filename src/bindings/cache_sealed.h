/* Entries of the cache on disk that are used unchecked, and so are sealed with a hash. */
#ifndef RONDO_BINDINGS_CACHE_SEALED_H
#define RONDO_BINDINGS_CACHE_SEALED_H

#include "engine/kept_code.h"

js_code_key sealed_hash(const uint8_t *bytes, size_t size, js_code_key seed);

/* False unless it is just what this user saved for this key. js_code_free frees the bytes. */
bool sealed_load(const char *path, js_code_key key, js_kept_code *code);
bool sealed_save(const char *path, js_code_key key, js_kept_code code);

#endif
