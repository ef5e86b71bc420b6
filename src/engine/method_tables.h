/* How the engine's objects look up and change properties, and how to give an object other ways. */
#ifndef RONDO_ENGINE_METHOD_TABLES_H
#define RONDO_ENGINE_METHOD_TABLES_H

#include "internals.h"

enum { SLOT_VALUE = 1, SLOT_GETTER = 2 };
enum { ASKS_GET, ASKS_HAS, ASKS_OWN, ASKS_WITHOUT_RUNNING_CODE };
enum { PROPERTY_READ_ONLY = 2, PROPERTY_PERMANENT = 8 };

/* A question about a property, and then its answer. */
typedef struct property_slot {
    js_value value;
    void *custom_setter;
    uint32_t attributes;
    int32_t offset;
    js_value receiver, holder;
    void *watchers;
    uint8_t is_cacheable, type, question;
    uint64_t rest[8];
} property_slot;

/* The start of an assignment's record, which holds its receiver and what may be cached of it. */
enum { PUT_SLOT_WORDS = 4 };
typedef struct put_slot {
    js_value words[PUT_SLOT_WORDS];
} put_slot;

typedef bool get_method(js_value, JSContextRef, property_name, property_slot *);
typedef bool get_index_method(js_value, JSContextRef, unsigned, property_slot *);
typedef bool put_method(js_value, JSContextRef, property_name, js_value, put_slot *);
typedef bool put_index_method(js_value, JSContextRef, unsigned, js_value, bool throws);
typedef bool delete_method(js_value, JSContextRef, property_name, void *slot);
typedef bool delete_index_method(js_value, JSContextRef, unsigned);
typedef bool define_method(js_value, JSContextRef, property_name, const void *how, bool throws);
typedef void keys_method(js_value, JSContextRef, void *keys, unsigned mode);
typedef keys_method special_keys_method;
typedef bool is_extensible_method(js_value, JSContextRef);
typedef js_value get_prototype_method(js_value, JSContextRef);
typedef bool set_prototype_method(js_value, JSContextRef, js_value, bool throws);

enum { CLASS_WORDS = 40 };
typedef struct {
    void *words[CLASS_WORDS];
} engine_class;

/* Each place is a count of words. */
typedef struct {
    struct {
        size_t get, get_index, put, put_index, delete, delete_index, define, keys, special_keys,
            is_extensible, get_prototype, set_prototype;
    } method;
    size_t parent_in_class, class_in_structure, exception_in_vm, receiver_in_put_slot;
    uintptr_t structures;
    const engine_class *global, *global_proxy, *proxy;
} class_layout;

extern class_layout classes;

#define METHOD(class, name) (*(name##_method **)&(class)->words[classes.method.name])
#define CALL(object, name, ...) METHOD(class_of(object), name)(object, __VA_ARGS__)

/* Fills in `classes`, once for the process, and spoils the new context. False if it cannot. */
bool method_tables_learn(JSGlobalContextRef scratch);
/* What a cell's first word counts from, or 0. The context is one that no program has changed. */
uintptr_t method_tables_first_structure(JSGlobalContextRef scratch);

/* A cell begins with the place of its structure, which all objects of one shape share. */
static inline const engine_class **class_place(js_value object)
{
    uint32_t structure = *(const uint32_t *)object & ~UINT32_C(1);
    return (const engine_class **)(classes.structures + structure) + classes.class_in_structure;
}

static inline const engine_class *class_of(js_value object)
{
    return *class_place(object);
}

static inline engine_class subclass_of(const engine_class *parent)
{
    engine_class child = *parent;
    child.words[classes.parent_in_class] = (void *)parent;
    return child;
}

static inline bool engine_is_throwing(void)
{
    return ((void *const *)engine.vm)[classes.exception_in_vm] != NULL;
}

#endif
