/* The texts that tools/embed.mjs packed into the program: lib/, npm packages and their licences. */
#ifndef RONDO_EMBEDDED_H
#define RONDO_EMBEDDED_H

#include "engine/bytecode.h"

enum { EMBEDDED_URL_SIZE = 256 };

/* Of the engine that rondo was built with; all zero if that could not be checked. */
extern const js_layout embedded_layout;
/* Whether engine/kept_code.h was seen to work on that engine. */
extern const bool embedded_keeps_code;

size_t embedded_id_count(void);
const char *embedded_id(size_t index);
/* False if there is no such id. */
bool embedded_find(const char *id, size_t *index);

/* Its text, with a NUL after it, and its name in stacks, written into `url`. It has no bytecode. */
js_compiled_script embedded_script(size_t index, char url[EMBEDDED_URL_SIZE]);

/* A module's function (exports, require, module, binding), or undefined if there is none. */
js_value embedded_compile(const char *id);
/* May be set, to hear of each that this thread compiles. */
extern _Thread_local void (*embedded_listener)(size_t index);

#endif
