/* The engine's types for a script's text and its cached bytecode, as C sees them. */
#ifndef RONDO_ENGINE_PROVIDERS_H
#define RONDO_ENGINE_PROVIDERS_H

#include "internals.h"

typedef void virtual_function(void);

typedef struct provider {
    virtual_function **table;
    uint32_t references;
} provider;

enum {
    SLOT_DELETE = 1,
    SLOT_HASH,
    SLOT_SOURCE,
    SLOT_BYTECODE,
    SLOT_ON_SCRIPT_COMPILED,
    SLOT_ON_FUNCTION_COMPILED,
};
enum { TABLE_PREFIX = 2, TABLE_SIZE = 16 };

typedef struct {
    uint32_t references;
    size_t size;
    const uint8_t *data;
    size_t data_size;
    uintptr_t kind_of_data;
    uint8_t *functions_without_code; /* a hash table, which the engine adds to as it reads */
    uintptr_t empty_containers[14];
} cached_bytecode;

/* Takes over `data`, from wtf_malloc. The engine frees both with the last code made of them. */
cached_bytecode *bytecode_for_engine(const uint8_t *data, size_t size);

/*
 * The engine copies a script's text into its bytecode, and compares the two when it loads it. Both
 * are spared if it sees only the first character, which it does the next time that it asks after
 * this. Should the parser ask instead, it only wants the characters' width.
 */
void provider_abridge_once(const provider *);
/* For a subclass to pass its text through. */
wtf_string_view provider_show(const provider *, wtf_string_view text);

/* Its text is a stand-in, until it is given a table of its own. NULL if memory is short. */
provider *provider_create(const char *url);

/* Runs its script, and releases it. */
js_value provider_evaluate(provider *source, JSContextRef context);

#endif
