/*
 * A subclass of the engine's SourceProvider, made as in bytecode.c. The engine offers to encode a
 * script as soon as it has compiled the top level. The offer is kept and taken up at the end of the
 * run, when the same script has the code of each function that was called. tools/precompile.c
 * proves that this works on the installed engine.
 */
#include "kept_code.h"

#include "providers.h"
#include "wtf_string.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Of text whose code is held until it is saved. */
    MOST_UNSAVED_TEXT = 24 << 20,
    /* The engine remembers what it compiles and not what it loads, which soon costs more. */
    MOST_LOADS = 3,
    FEW_FUNCTIONS = 16,
    HASH_TABLE_PREFIX = 16,
};

typedef struct source_key {
    provider *source;
    uintptr_t rest[4];
} source_key;

/* The C++ closure by which the engine offers to encode. */
typedef struct {
    virtual_function **table;
    JSContextGroupRef vm;
    const source_key *key;
    const js_value *code;
} offer;

typedef struct {
    virtual_function *table[TABLE_PREFIX + TABLE_SIZE];
    virtual_function **base_table;
    wtf_string *text;
    js_code_key key;
    const js_code_store *store;
    enum { UNASKED, MISSING, LOADED } entry;
    uint32_t functions_loaded, functions_compiled;
    source_key engine_key; /* with `code`, while it is unsaved */
    js_value code;
} script;

static _Thread_local struct {
    GQueue unsaved;
    size_t unsaved_text;
    GHashTable *loads; /* a count for each key */
} kept;

static script *script_of(const provider *self)
{
    return (script *)(self->table - TABLE_PREFIX);
}

static void delete_provider(provider *self)
{
    script *own = script_of(self);
    self->table = own->base_table;
    ((void (*)(provider *))self->table[SLOT_DELETE])(self);
    wtf_string_release(own->text);
    free(own);
}

static uint32_t get_hash(const provider *self)
{
    return (uint32_t)script_of(self)->key.words[0];
}

static wtf_string_view get_source(const provider *self)
{
    js_text text = wtf_string_text(script_of(self)->text);
    return provider_show(self, (wtf_string_view){text.chars, (uint32_t)text.length, !text.wide});
}

/* Each call reads the entry anew, so no two engines share one. */
static cached_bytecode **get_bytecode(cached_bytecode **result, const provider *self)
{
    script *own = script_of(self);
    *result = NULL;
    if (!kept.loads)
        kept.loads = g_hash_table_new(NULL, NULL);
    void *name = GSIZE_TO_POINTER(own->key.words[0]);
    size_t loads = GPOINTER_TO_SIZE(g_hash_table_lookup(kept.loads, name));
    if (loads == MOST_LOADS)
        return result;
    js_kept_code code;
    own->entry = own->store->load(own->key, &code) ? LOADED : MISSING;
    if (own->entry == LOADED) {
        g_hash_table_insert(kept.loads, name, GSIZE_TO_POINTER(loads + 1));
        own->functions_loaded = code.function_count;
        *result = bytecode_for_engine(code.bytes, code.size);
        provider_abridge_once(self);
    }
    return result;
}

static void on_script_compiled(provider *self, const offer *const *made)
{
    script *own = script_of(self);
    if (own->entry != MISSING || own->code ||
        kept.unsaved_text + own->text->length > MOST_UNSAVED_TEXT)
        return;
    own->engine_key = *(*made)->key;
    own->code = *(*made)->code;
    JSValueProtect(engine.context, own->code);
    __atomic_add_fetch(&self->references, 1, __ATOMIC_RELAXED);
    kept.unsaved_text += own->text->length;
    g_queue_push_tail(&kept.unsaved, self);
}

/* Loaded code cannot be encoded again, so an entry grows by being made anew in the next run. */
static void on_function_compiled(const provider *self)
{
    script *own = script_of(self);
    if (++own->functions_compiled == own->functions_loaded + FEW_FUNCTIONS && own->entry == LOADED)
        own->store->drop(own->key);
}

bool js_can_keep_code(void)
{
    return !unofficial_missing(FEATURE_BYTECODE) && !unofficial_missing(FEATURE_KEPT_CODE);
}

void *js_code_allocate(size_t size)
{
    return wtf_malloc(size);
}

void js_code_free(void *bytes)
{
    wtf_free(bytes);
}

js_value js_evaluate_kept(js_value global, js_value source, const char *url, js_code_key key,
                          const js_code_store *store)
{
    JSContextRef context = contexts_find(global);
    wtf_string *text = context ? internals_string_of(source) : NULL;
    if (!text)
        return NULL;
    script *own = malloc(sizeof *own);
    provider *self = own ? provider_create(url) : NULL;
    if (!self) {
        free(own);
        return js_throw_out_of_memory();
    }
    *own = (script){
        .base_table = self->table, .text = wtf_string_retain(text), .key = key, .store = store};
    memcpy(own->table, self->table - TABLE_PREFIX, sizeof own->table);
    self->table = own->table + TABLE_PREFIX;
    self->table[SLOT_DELETE] = (virtual_function *)delete_provider;
    self->table[SLOT_HASH] = (virtual_function *)get_hash;
    self->table[SLOT_SOURCE] = (virtual_function *)get_source;
    self->table[SLOT_BYTECODE] = (virtual_function *)get_bytecode;
    self->table[SLOT_ON_SCRIPT_COMPILED] = (virtual_function *)on_script_compiled;
    self->table[SLOT_ON_FUNCTION_COMPILED] = (virtual_function *)on_function_compiled;
    return provider_evaluate(self, context);
}

static bool save(const script *own)
{
    uintptr_t file[8] = {0}, error[64] = {0};
    wtf_no_file(file);
    provider_abridge_once(own->engine_key.source);
    cached_bytecode *made = jsc_encode(engine.vm, &own->engine_key, own->code, file, error).object;
    if (!made)
        return true;
    js_kept_code code = {made->data, made->data_size, own->functions_compiled};
    bool wants_more = own->store->save(own->key, code);
    if (made->functions_without_code)
        wtf_free(made->functions_without_code - HASH_TABLE_PREFIX);
    wtf_free((void *)made->data);
    wtf_free(made);
    return wants_more;
}

void js_save_code(void)
{
    bool wants_more = true;
    for (provider *self; (self = g_queue_pop_head(&kept.unsaved));) {
        const script *own = script_of(self);
        wants_more = wants_more && save(own);
        JSValueUnprotect(engine.context, own->code);
        JSScriptRelease(self);
    }
    kept.unsaved_text = 0;
    g_clear_pointer(&kept.loads, g_hash_table_destroy);
}
