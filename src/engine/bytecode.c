/*
 * The engine takes cached bytecode only from a C++ subclass of its SourceProvider. This makes one,
 * by giving a script object of the private C API a copy of its virtual table with three entries
 * replaced. tools/precompile.c proves at build time that this works on the installed engine, and
 * where it does not, or the engine has changed since, none of this runs.
 */
#include "bytecode.h"

#include "providers.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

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

static _Thread_local const provider *abridged, *being_generated;

void provider_abridge_once(const provider *self)
{
    abridged = self;
}

wtf_string_view provider_show(const provider *self, wtf_string_view text)
{
    if (self == abridged) {
        abridged = NULL;
        text.length = MIN(text.length, 1);
    }
    return text;
}

static subclass *subclass_of(const provider *self)
{
    return (subclass *)(self->table - TABLE_PREFIX);
}

static uint32_t get_hash(const provider *self)
{
    /* It is asked for between compiling and encoding. */
    if (self == being_generated)
        provider_abridge_once(self);
    return subclass_of(self)->text.length;
}

static wtf_string_view get_source(const provider *self)
{
    return provider_show(self, subclass_of(self)->text);
}

cached_bytecode *bytecode_for_engine(const uint8_t *data, size_t size)
{
    cached_bytecode *cache = wtf_malloc(sizeof *cache);
    *cache = (cached_bytecode){.references = 1, .size = size, .data = data, .data_size = size};
    return cache;
}

/* A C++ RefPtr is returned through a hidden first argument, on x86-64. */
static cached_bytecode **get_bytecode(cached_bytecode **result, const provider *self)
{
    cached_bytecode *cache = &subclass_of(self)->cache;
    if (cache->size == 0) {
        *result = NULL;
        return result;
    }
    provider_abridge_once(self);
    if (engine.is_first) {
        cache->references++;
        *result = cache;
    } else {
        *result = bytecode_for_engine(memcpy(wtf_malloc(cache->size), cache->data, cache->size),
                                      cache->size);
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

/* Making one parses its text, hence the stand-in. */
provider *provider_create(const char *url)
{
    js_value name = js_string(url);
    if (!name)
        return NULL;
    JSStringRef copy = JSValueToStringCopy(engine.context, name, NULL);
    provider *source =
        JSScriptCreateReferencingImmortalASCIIText(engine.vm, copy, 1, "0", 1, NULL, NULL);
    JSStringRelease(copy);
    return source;
}

js_value provider_evaluate(provider *source, JSContextRef context)
{
    js_value thrown = NULL;
    js_value result = JSScriptEvaluate(context, source, NULL, &thrown);
    JSScriptRelease(source);
    return result_or_throw(result, thrown);
}

static provider *open_provider(const js_compiled_script *script)
{
    provider *source = provider_create(script->url);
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
    being_generated = source;
    const cached_bytecode *cache = jsc_generate(engine.vm, &code, file, error).object;
    being_generated = NULL;
    if (!cache || cache->size != cache->data_size)
        return false;
    script->bytecode = cache->data;
    script->bytecode_size = cache->size;
    return true;
}

js_value js_evaluate_compiled(const js_compiled_script *script)
{
    provider *source = open_provider(script);
    return source ? provider_evaluate(source, engine.context) : js_throw_out_of_memory();
}
