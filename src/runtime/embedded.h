/* The texts that tools/embed.mjs packed into the program: lib/, npm packages and their licences. */
#ifndef RONDO_EMBEDDED_H
#define RONDO_EMBEDDED_H

#include "engine/engine.h"

size_t embedded_id_count(void);
const char *embedded_id(size_t index);

/* NULL if there is none. The text is UTF-8, with a NUL after it. */
const char *embedded_text(const char *id, size_t *size);

/* A module's function (exports, require, module, binding), or undefined if there is none. */
js_value embedded_compile(const char *id);

#endif
