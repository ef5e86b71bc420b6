/*
 * The engine takes cached bytecode only from a C++ subclass of its SourceProvider. This makes one,
 * by giving a script object of the private C API a copy of its virtual table with three entries
 * replaced. tools/precompile.c proves at build time that this works on the installed engine, and
 * where it does not, or the engine has changed since, none of this runs.
 */
#include "bytecode.h"

#include "internals.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef void virtual_function(void);

typedef struct provider {
    virtual_function **table;
} provider;

enum { TABLE_PREFIX = 2, SLOT_HASH = 2, SLOT_SOURCE = 3, SLOT_BYTECODE = 4, TABLE_SIZE = 16 };

typedef struct {
    uint32_t references;
    size_t size;
    const uint8_t *data;
    size_t data_size;
    uintptr_t empty_containers[16];
} cached_bytecode;

typedef struct source_code {
    provider *source;
    int32_t start, end, first_line, first_column;
} source_code;

/* One for each script, shared by all threads. The engine reads it for as long as the code lives. */
typedef struct subclass {
    virtual_function *table[TABLE_PREFIX + TABLE_SIZE];
    wtf_string_view text;
    cached_bytecode cache; /* the main thread's alone: the engine writes to it, with no lock */
    struct subclass *next;
} subclass;

static subclass *subclass_of(const provider *self)
{
    return (subclass *)(self->table - TABLE_PREFIX);
}

static uint32_t get_hash(const provider *self)
{
    return subclass_of(self)->text.length;
}

static wtf_string_view get_source(const provider *self)
{
    return subclass_of(self)->text;
}

/* The engine frees the copy, and its bytes, with the last code that came from it. */
static cached_bytecode *copy_for_engine(const cached_bytecode *cache)
{
    size_t size = cache->size;
    cached_bytecode *copy = wtf_malloc(sizeof *copy);
    *copy = (cached_bytecode){.references = 1,
                              .size = size,
                              .data = memcpy(wtf_malloc(size), cache->data, size),
                              .data_size = size};
    return copy;
}

/* A C++ RefPtr is returned through a hidden first argument, on x86-64. */
static cached_bytecode **get_bytecode(cached_bytecode **result, const provider *self)
{
    cached_bytecode *cache = &subclass_of(self)->cache;
    if (cache->size == 0) {
        *result = NULL;
    } else if (engine.is_first) {
        cache->references++;
        *result = cache;
    } else {
        *result = copy_for_engine(cache);
    }
    return result;
}

static subclass *subclass_for(const js_compiled_script *script, const provider *base)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static subclass *all;

    pthread_mutex_lock(&lock);
    subclass *found = all;
    while (found && (found->text.chars != script->text || found->cache.data != script->bytecode))
        found = found->next;
    if (!found && (found = malloc(sizeof *found))) {
        size_t size = script->bytecode_size;
        *found = (subclass){
            .text = {script->text, (uint32_t)script->text_size, true},
            .cache = {.references = 1, .size = size, .data = script->bytecode, .data_size = size},
            .next = all};
        memcpy(found->table, base->table - TABLE_PREFIX, sizeof found->table);
        found->table[TABLE_PREFIX + SLOT_HASH] = (virtual_function *)get_hash;
        found->table[TABLE_PREFIX + SLOT_SOURCE] = (virtual_function *)get_source;
        found->table[TABLE_PREFIX + SLOT_BYTECODE] = (virtual_function *)get_bytecode;
        all = found;
    }
    pthread_mutex_unlock(&lock);
    return found;
}

static provider *open_provider(const js_compiled_script *script)
{
    /* Making one parses its text, so it is made with a stand-in. */
    JSStringRef url = JSStringCreateWithUTF8CString(script->url);
    provider *source =
        JSScriptCreateReferencingImmortalASCIIText(engine.vm, url, 1, "0", 1, NULL, NULL);
    JSStringRelease(url);
    subclass *class = source ? subclass_for(script, source) : NULL;
    if (class)
        source->table = class->table + TABLE_PREFIX;
    else if (source)
        JSScriptRelease(source);
    return class ? source : NULL;
}

uint32_t js_bytecode_version(void)
{
    return jsc_cache_version();
}

bool js_generate_bytecode(js_compiled_script *script)
{
#ifndef __x86_64__
    return false;
#endif
    provider *source = unofficial_missing(FEATURE_BYTECODE) ? NULL : open_provider(script);
    if (!source)
        return false;
    uintptr_t file[8] = {0}, error[64] = {0};
    wtf_no_file(file);
    source_code code = {source, 0, (int32_t)script->text_size, 0, 0};
    const cached_bytecode *cache = jsc_generate(engine.vm, &code, file, error).object;
    if (!cache || cache->size != cache->data_size)
        return false;
    script->bytecode = cache->data;
    script->bytecode_size = cache->size;
    return true;
}

js_value js_evaluate_compiled(const js_compiled_script *script)
{
    provider *source = open_provider(script);
    if (!source)
        return js_throw_out_of_memory();
    js_value thrown = NULL;
    js_value result = JSScriptEvaluate(engine.context, source, NULL, &thrown);
    JSScriptRelease(source);
    return result_or_throw(result, thrown);
}
