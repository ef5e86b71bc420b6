/* Scripts that are compiled when rondo is built, which more than halves the time to load them. */
#ifndef RONDO_ENGINE_BYTECODE_H
#define RONDO_ENGINE_BYTECODE_H

#include "engine.h"

/* All but `url` must last as long as the process. */
typedef struct {
    const char *url;
    const char *text; /* ASCII */
    size_t text_size;
    const uint8_t *bytecode; /* aligned to JS_BYTECODE_ALIGNMENT */
    size_t bytecode_size;
} js_compiled_script;

enum { JS_BYTECODE_ALIGNMENT = 16 };

/* Names this very build of the engine. Bytecode must not be given to any other. */
uint32_t js_bytecode_version(void);

/* Fills in the bytecode; false if it cannot be had. For the build alone: it is never freed. */
bool js_generate_bytecode(js_compiled_script *script);

js_value js_evaluate_compiled(const js_compiled_script *script);

#endif
