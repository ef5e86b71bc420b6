/*
 * A class of the engine is a table of functions. The C API's callbacks will not do for a global:
 * they see no symbols, descriptors or receivers, and drop the engine's lock at each read. The
 * table's layout is not exported, but one class and its functions are, which shows each place.
 */
#include "method_tables.h"

class_layout classes;

enum { STRUCTURE_WORDS = 14, VM_SEARCH_WORDS = 32 * 1024 };

static bool find_word(const void *start, size_t count, const void *wanted, size_t *place)
{
    const void *const *words = start;
    for (*place = 0; start && wanted && *place < count; ++*place)
        if (words[*place] == wanted)
            return true;
    return false;
}

#define FIND(class, name)                                                                          \
    find_word(classes.class, CLASS_WORDS, jsc_method_##name, &classes.method.name)

static bool find_methods(void)
{
    classes.global = jsc_global_class;
    classes.global_proxy = jsc_global_proxy_class;
    classes.proxy = jsc_proxy_class;
    return FIND(global_proxy, get) && FIND(global_proxy, get_index) && FIND(global_proxy, put) &&
           FIND(global_proxy, put_index) && FIND(global_proxy, delete) &&
           FIND(global_proxy, delete_index) && FIND(global_proxy, define) &&
           FIND(global_proxy, is_extensible) && FIND(global_proxy, get_prototype) &&
           FIND(global_proxy, set_prototype) && FIND(global_proxy, keys) &&
           FIND(global, special_keys);
}

static js_value run(JSContextRef context, const char *text)
{
    JSStringRef source = JSStringCreateWithUTF8CString(text);
    js_value result = JSEvaluateScript(context, source, NULL, NULL, 1, NULL);
    JSStringRelease(source);
    return result;
}

static void *proxy_structure(JSGlobalContextRef scratch)
{
    return jsc_structure_of_proxy(scratch, JSObjectMake(scratch, NULL, NULL));
}

uintptr_t method_tables_first_structure(JSGlobalContextRef scratch)
{
    js_value proxy = run(scratch, "new Proxy({}, {})");
    return proxy ? (uintptr_t)proxy_structure(scratch) - *(const uint32_t *)proxy : 0;
}

static bool find_structures(JSGlobalContextRef scratch)
{
    classes.structures = method_tables_first_structure(scratch);
    if (!classes.structures)
        return false;
    void *structure = proxy_structure(scratch);
    return find_word(structure, STRUCTURE_WORDS, classes.proxy, &classes.class_in_structure) &&
           class_of(JSContextGetGlobalObject(scratch)) == classes.global_proxy;
}

/* ---- Slots, which a class of probes is shown ---- */

static struct {
    unsigned questions;
    bool answers_hold, has_receiver, has_exception;
} seen;

static bool probe_get(js_value self, JSContextRef context, property_name name, property_slot *slot)
{
    bool is_found = METHOD(classes.global_proxy, get)(self, context, name, slot);
    bool is_value = slot->type == SLOT_VALUE && slot->value == js_int(7) &&
                    slot->attributes & PROPERTY_READ_ONLY && slot->attributes & PROPERTY_PERMANENT;
    seen.answers_hold &= is_found && slot->receiver == self && slot->holder == (js_value)context &&
                         (is_value || slot->type == SLOT_GETTER);
    seen.questions = seen.questions << 4 | slot->type << 2 | slot->question;
    return is_found;
}

static bool probe_put(js_value self, JSContextRef context, property_name name, js_value value,
                      put_slot *slot)
{
    (void)context;
    (void)name;
    seen.has_receiver = find_word(slot, PUT_SLOT_WORDS, self, &classes.receiver_in_put_slot);
    /* The pending exception comes before the last one thrown. */
    seen.has_exception =
        find_word(engine.vm, VM_SEARCH_WORDS, internals_throw(value), &classes.exception_in_vm);
    return false;
}

static bool slots_hold(JSGlobalContextRef scratch)
{
    static engine_class probes;
    probes = subclass_of(classes.global_proxy);
    METHOD(&probes, get) = probe_get;
    METHOD(&probes, put) = probe_put;
    run(scratch, "Object.defineProperties(this, { a: { value: 7 }, b: { get() {} } })");
    *class_place(JSContextGetGlobalObject(scratch)) = &probes;
    seen.answers_hold = true;
    run(scratch, "this.a; 'a' in this; ({}).hasOwnProperty.call(this, 'b'); this.c = 1");
    unsigned expected = (SLOT_VALUE << 2 | ASKS_GET) << 8 | (SLOT_VALUE << 2 | ASKS_HAS) << 4 |
                        SLOT_GETTER << 2 | ASKS_OWN;
    return seen.answers_hold && seen.questions == expected && seen.has_receiver &&
           seen.has_exception && !engine_is_throwing();
}

static bool find_parent(void)
{
    return find_word(jsc_symbol_table_class, classes.method.put, jsc_scope_class,
                     &classes.parent_in_class);
}

bool method_tables_learn(JSGlobalContextRef scratch)
{
    return find_methods() && find_structures(scratch) && find_parent() && slots_hold(scratch);
}
