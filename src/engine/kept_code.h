/* Bytecode of a program's own scripts, with the functions that have run, for a later run to use. */
#ifndef RONDO_ENGINE_KEPT_CODE_H
#define RONDO_ENGINE_KEPT_CODE_H

#include "engine.h"

/* A hash of a script's text. */
typedef struct {
    uint64_t words[2];
} js_code_key;

typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint32_t function_count;
} js_kept_code;

typedef struct {
    /* The bytes are from js_code_allocate, and pass to the engine. They must be just as saved. */
    bool (*load)(js_code_key, js_kept_code *);
    /* False if no more should be saved. */
    bool (*save)(js_code_key, js_kept_code);
    /* Most of what this run needs is not in the entry. */
    void (*drop)(js_code_key);
} js_code_store;

/* False if this engine lacks a function that those below need. */
bool js_can_keep_code(void);

void *js_code_allocate(size_t size);
void js_code_free(void *bytes);

/* js_evaluate_in, from line 1, and with the store's bytecode if it has any. */
js_value js_evaluate_kept(js_value global, js_value source, const char *url, js_code_key key,
                          const js_code_store *store);

/* Saves what this thread has compiled since the last call. It must come before js_stop. */
void js_save_code(void);

#endif
