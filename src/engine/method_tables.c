/*
 * A class of the engine is a table of functions. The C API's callbacks will not do for a global:
 * they see no symbols, descriptors or receivers, and drop the engine's lock at each read. The
 * table's layout is not exported, but one class and its functions are, which shows each place.
 */
#include "method_tables.h"

#include <dlfcn.h>

class_layout classes;

enum { STRUCTURE_WORDS = 14, VM_SEARCH_WORDS = 32 * 1024 };

/* By name, so that start-up does not pay to bind them. */
static void *exported(const char *symbol)
{
    return dlsym(RTLD_DEFAULT, symbol);
}

static bool find_word(const void *start, size_t count, const void *wanted, size_t *place)
{
    const void *const *words = start;
    for (*place = 0; start && wanted && *place < count; ++*place)
        if (words[*place] == wanted)
            return true;
    return false;
}

#define OF_PROXY "_ZN3JSC13JSGlobalProxy"
#define ON_CELL "EPNS_6JSCellEPNS_14JSGlobalObjectE"
#define ON_OBJECT "EPNS_8JSObjectEPNS_14JSGlobalObjectE"
#define NAME "NS_12PropertyNameE"
#define KEYS "RNS_17PropertyNameArrayENS_22DontEnumPropertiesModeE"
#define BUILT_KEYS "RNS_24PropertyNameArrayBuilderENS_22DontEnumPropertiesModeE"
#define FIND(class, name, symbol)                                                                  \
    find_word(classes.class, CLASS_WORDS, exported(symbol), &classes.method.name)
#define FIND_OF_PROXY(name, symbol) FIND(global_proxy, name, OF_PROXY symbol)
#define SPECIAL_KEYS "_ZN3JSC19JSSymbolTableObject26getOwnSpecialPropertyNames" ON_OBJECT

static bool find_methods(void)
{
    classes.global = exported("_ZN3JSC14JSGlobalObject6s_infoE");
    classes.global_proxy = exported(OF_PROXY "6s_infoE");
    classes.proxy = exported("_ZN3JSC11ProxyObject6s_infoE");
    return FIND_OF_PROXY(get, "18getOwnPropertySlot" ON_OBJECT NAME "RNS_12PropertySlotE") &&
           FIND_OF_PROXY(get_index,
                         "25getOwnPropertySlotByIndex" ON_OBJECT "jRNS_12PropertySlotE") &&
           FIND_OF_PROXY(put, "3put" ON_CELL NAME "NS_7JSValueERNS_15PutPropertySlotE") &&
           FIND_OF_PROXY(put_index, "10putByIndex" ON_CELL "jNS_7JSValueEb") &&
           FIND_OF_PROXY(delete, "14deleteProperty" ON_CELL NAME "RNS_18DeletePropertySlotE") &&
           FIND_OF_PROXY(delete_index, "21deletePropertyByIndex" ON_CELL "j") &&
           FIND_OF_PROXY(define,
                         "17defineOwnProperty" ON_OBJECT NAME "RKNS_18PropertyDescriptorEb") &&
           FIND_OF_PROXY(is_extensible, "12isExtensible" ON_OBJECT) &&
           FIND_OF_PROXY(get_prototype, "12getPrototype" ON_OBJECT) &&
           FIND_OF_PROXY(set_prototype, "12setPrototype" ON_OBJECT "NS_7JSValueEb") &&
           (FIND_OF_PROXY(keys, "19getOwnPropertyNames" ON_OBJECT KEYS) ||
            FIND_OF_PROXY(keys, "19getOwnPropertyNames" ON_OBJECT BUILT_KEYS)) &&
           (FIND(global, special_keys, SPECIAL_KEYS KEYS) ||
            FIND(global, special_keys, SPECIAL_KEYS BUILT_KEYS));
}

static js_value run(JSContextRef context, const char *text)
{
    JSStringRef source = JSStringCreateWithUTF8CString(text);
    js_value result = JSEvaluateScript(context, source, NULL, NULL, 1, NULL);
    JSStringRelease(source);
    return result;
}

static bool find_structures(JSGlobalContextRef scratch)
{
    void *(*structure_of_proxy)(JSContextRef, js_value);
    *(void **)&structure_of_proxy =
        exported("_ZN3JSC11ProxyObject18structureForTargetEPNS_14JSGlobalObjectENS_7JSValueE");
    js_value proxy = run(scratch, "new Proxy({}, {})");
    if (!structure_of_proxy || !proxy)
        return false;
    void *structure = structure_of_proxy(scratch, JSObjectMake(scratch, NULL, NULL));
    classes.structures = (uintptr_t)structure - *(const uint32_t *)proxy;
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
    return find_word(exported("_ZN3JSC19JSSymbolTableObject6s_infoE"), classes.method.put,
                     exported("_ZN3JSC7JSScope6s_infoE"), &classes.parent_in_class);
}

bool method_tables_learn(JSGlobalContextRef scratch)
{
    return find_methods() && find_structures(scratch) && find_parent() && slots_hold(scratch);
}
