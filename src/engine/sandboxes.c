/*
 * The engine has two objects for a global: the scope, where names are looked up, and a proxy for
 * it, which programs see as `globalThis`. Each gets a class of ours, as does a third, the relay.
 *
 * - The scope passes each operation to the sandbox. It keeps only the built-ins and the names that
 *   scripts declare, which the sandbox's properties hide. Nothing is copied, so nothing is late.
 * - The relay is the scope's prototype, for good. The engine lets nobody change that, and refuses a
 *   Proxy in the chain, so the relay passes on to the prototype that the program has set.
 * - The proxy gets and sets that prototype.
 *
 * The scope and the relay are made by the C API's classes, whose properties the engine never
 * caches. A context with no sandbox has an ordinary scope, at full speed.
 */
#include "sandboxes.h"

#include "method_tables.h"

#include <pthread.h>
#include <stdlib.h>

/* The relay owns it. `sandbox` and `jobs` may be NULL. */
typedef struct {
    js_value scope, proxy, sandbox, prototype, jobs;
    JSObjectRef kept; /* an object of the relay's, which keeps those values alive */
} global_parts;

static JSClassRef scope_base, relay_base;
static engine_class scope_class, proxy_class, relay_class;

#define ORDINARY(name) METHOD(classes.global, name)

static global_parts *parts_of_relay(js_value relay)
{
    return JSObjectGetPrivate((JSObjectRef)relay);
}

static global_parts *parts_of_scope(js_value scope)
{
    return parts_of_relay(ORDINARY(get_prototype)(scope, (JSContextRef)scope));
}

static global_parts *parts_of_proxy(js_value proxy, JSContextRef caller)
{
    return parts_of_relay(METHOD(classes.global_proxy, get_prototype)(proxy, caller));
}

enum { KEPT_SANDBOX, KEPT_PROTOTYPE, KEPT_JOBS };

static js_value keep(const global_parts *parts, unsigned role, js_value value)
{
    JSObjectSetPropertyAtIndex((JSContextRef)parts->scope, parts->kept, role,
                               value ? value : js_undefined(), NULL);
    return value;
}

/* ---- Reading ---- */

/* An index if it has no name. */
typedef struct {
    property_name name;
    unsigned index;
} property_key;

static bool ask(const engine_class *class, js_value object, JSContextRef caller, property_key key,
                property_slot *slot)
{
    return key.name ? METHOD(class, get)(object, caller, key.name, slot)
                    : METHOD(class, get_index)(object, caller, key.index, slot);
}

/* A Proxy answers for its prototypes too, and has a value for any name. */
static bool ask_proxy(js_value proxy, JSContextRef caller, property_key key, property_slot *slot)
{
    if (!ask(classes.proxy, proxy, caller, key, slot) || engine_is_throwing())
        return false;
    if (slot->question != ASKS_GET || slot->value != js_undefined())
        return true;
    return key.name ? jsc_has(proxy, caller, key.name) : jsc_has_index(proxy, caller, key.index);
}

/* A sandbox can inherit from its own global, and that cycle must end before the stack does. */
enum { MAX_NESTED_SEARCHES = 256 };

static bool search(js_value object, bool inherits, JSContextRef caller, property_key key,
                   property_slot *slot)
{
    static _Thread_local unsigned depth;
    if (depth == MAX_NESTED_SEARCHES)
        return false;
    depth++;
    bool is_found = false;
    while (object != js_null()) {
        const engine_class *class = class_of(object);
        bool is_proxy = class == classes.proxy;
        is_found =
            is_proxy ? ask_proxy(object, caller, key, slot) : ask(class, object, caller, key, slot);
        if (is_found || is_proxy || !inherits || engine_is_throwing())
            break;
        object = METHOD(class, get_prototype)(object, caller);
    }
    depth--;
    return is_found;
}

static bool uncached(property_slot *slot, bool is_found)
{
    slot->is_cacheable = false;
    return is_found && !engine_is_throwing();
}

static bool read_sandbox(const global_parts *parts, JSContextRef caller, property_key key,
                         property_slot *slot)
{
    js_value sandbox = parts->sandbox, receiver = slot->receiver;
    slot->receiver = sandbox;
    /* As in Node, `in` does not see what the sandbox inherits. */
    bool inherits =
        slot->question == ASKS_GET || (slot->question == ASKS_HAS && receiver == parts->scope);
    if (!search(sandbox, inherits, caller, key, slot)) {
        slot->receiver = receiver;
        return false;
    }
    if (slot->question != ASKS_GET)
        return true;
    if (slot->type == SLOT_GETTER) {
        slot->value = jsc_call_getter(slot, caller);
        slot->type = SLOT_VALUE;
        slot->attributes = 0;
    }
    if (slot->type == SLOT_VALUE && slot->value == sandbox)
        slot->value = parts->proxy;
    return true;
}

static bool read_scope(js_value scope, JSContextRef caller, property_key key, property_slot *slot)
{
    const global_parts *parts = parts_of_scope(scope);
    bool is_shared = parts->sandbox && slot->question != ASKS_WITHOUT_RUNNING_CODE;
    bool is_found = (is_shared && read_sandbox(parts, caller, key, slot)) ||
                    (!engine_is_throwing() && ask(classes.global, scope, caller, key, slot));
    return uncached(slot, is_found);
}

static bool read_relay(js_value relay, JSContextRef caller, property_key key, property_slot *slot)
{
    const global_parts *parts = parts_of_relay(relay);
    if (slot->question == ASKS_WITHOUT_RUNNING_CODE)
        return false;
    if (slot->receiver == parts->scope)
        slot->receiver = parts->proxy;
    return uncached(slot, search(parts->prototype, true, caller, key, slot));
}

static bool scope_get(js_value self, JSContextRef caller, property_name name, property_slot *slot)
{
    return read_scope(self, caller, (property_key){name, 0}, slot);
}

static bool scope_get_index(js_value self, JSContextRef caller, unsigned index, property_slot *slot)
{
    return read_scope(self, caller, (property_key){NULL, index}, slot);
}

static bool relay_get(js_value self, JSContextRef caller, property_name name, property_slot *slot)
{
    return read_relay(self, caller, (property_key){name, 0}, slot);
}

static bool relay_get_index(js_value self, JSContextRef caller, unsigned index, property_slot *slot)
{
    return read_relay(self, caller, (property_key){NULL, index}, slot);
}

static void scope_keys(js_value self, JSContextRef caller, void *keys, unsigned mode)
{
    js_value sandbox = parts_of_scope(self)->sandbox;
    ORDINARY(keys)(self, caller, keys, mode);
    if (sandbox && !engine_is_throwing())
        CALL(sandbox, keys, caller, keys, mode);
}

/* ---- Writing ---- */

/* What a sandbox has of a name, or else the scope or the prototypes. */
static bool describe(js_value object, bool inherits, JSContextRef caller, property_name name,
                     property_slot *slot)
{
    *slot = (property_slot){.offset = -1, .receiver = object, .question = ASKS_OWN};
    return search(object, inherits, caller, (property_key){name, 0}, slot);
}

static bool describe_built_in(js_value scope, JSContextRef caller, property_name name,
                              property_slot *slot)
{
    *slot = (property_slot){.offset = -1, .receiver = scope, .question = ASKS_OWN};
    return ORDINARY(get)(scope, caller, name, slot);
}

/* The scope keeps its constants, such as NaN, and what a frozen sandbox has no room for. */
static bool belongs_in_sandbox(const global_parts *parts, JSContextRef caller, property_name name,
                               bool *is_known)
{
    property_slot found;
    *is_known = true;
    if (!parts->sandbox)
        return false;
    if (describe(parts->sandbox, false, caller, name, &found) || engine_is_throwing())
        return true;
    *is_known = describe_built_in(parts->scope, caller, name, &found);
    return !(*is_known && found.attributes & PROPERTY_READ_ONLY) &&
           CALL(parts->sandbox, is_extensible, caller);
}

/* The slot is left as it came, so that the engine caches nothing. */
static bool put_as(js_value receiver, put_method *put, js_value object, JSContextRef caller,
                   property_name name, js_value value, put_slot *slot)
{
    put_slot before = *slot;
    slot->words[classes.receiver_in_put_slot] = receiver;
    bool is_done = !engine_is_throwing() && put(object, caller, name, value, slot);
    *slot = before;
    return is_done;
}

static bool scope_put(js_value self, JSContextRef caller, property_name name, js_value value,
                      put_slot *slot)
{
    const global_parts *parts = parts_of_scope(self);
    js_value receiver = slot->words[classes.receiver_in_put_slot], sandbox = parts->sandbox;
    bool is_own = receiver == self || receiver == parts->proxy;
    bool is_known, is_shared = belongs_in_sandbox(parts, caller, name, &is_known);
    property_slot found;
    /* An inherited setter comes first, and an heir of the global gets a property of its own. */
    if (is_shared && !is_known && !engine_is_throwing())
        is_shared = is_own && !(describe(parts->prototype, true, caller, name, &found) &&
                                found.type == SLOT_GETTER);
    if (!is_shared)
        return put_as(receiver, ORDINARY(put), self, caller, name, value, slot);
    return put_as(is_own ? sandbox : receiver, METHOD(class_of(sandbox), put), sandbox, caller,
                  name, value, slot);
}

static bool relay_put(js_value self, JSContextRef caller, property_name name, js_value value,
                      put_slot *slot)
{
    const global_parts *parts = parts_of_relay(self);
    js_value receiver = slot->words[classes.receiver_in_put_slot];
    js_value next = parts->prototype == js_null() ? self : parts->prototype;
    const engine_class *class =
        next == self ? relay_class.words[classes.parent_in_class] : class_of(next);
    return put_as(receiver == parts->scope ? parts->proxy : receiver, METHOD(class, put), next,
                  caller, name, value, slot);
}

static bool scope_put_index(js_value self, JSContextRef caller, unsigned index, js_value value,
                            bool throws)
{
    js_value sandbox = parts_of_scope(self)->sandbox;
    return sandbox ? CALL(sandbox, put_index, caller, index, value, throws)
                   : ORDINARY(put_index)(self, caller, index, value, throws);
}

static bool scope_define(js_value self, JSContextRef caller, property_name name, const void *how,
                         bool throws)
{
    const global_parts *parts = parts_of_scope(self);
    bool is_known, is_shared = belongs_in_sandbox(parts, caller, name, &is_known);
    if (engine_is_throwing())
        return false;
    return is_shared ? CALL(parts->sandbox, define, caller, name, how, throws)
                     : ORDINARY(define)(self, caller, name, how, throws);
}

/* The scope refuses for what a script has declared. */
static bool scope_delete(js_value self, JSContextRef caller, property_name name, void *slot)
{
    js_value sandbox = parts_of_scope(self)->sandbox;
    return ORDINARY(delete)(self, caller, name, slot) &&
           (!sandbox || CALL(sandbox, delete, caller, name, slot));
}

static bool scope_delete_index(js_value self, JSContextRef caller, unsigned index)
{
    js_value sandbox = parts_of_scope(self)->sandbox;
    return ORDINARY(delete_index)(self, caller, index) &&
           (!sandbox || CALL(sandbox, delete_index, caller, index));
}

/* ---- The prototype ---- */

static js_value proxy_get_prototype(js_value self, JSContextRef caller)
{
    return parts_of_proxy(self, caller)->prototype;
}

static bool proxy_set_prototype(js_value self, JSContextRef caller, js_value prototype, bool throws)
{
    js_value above = prototype;
    while (above != js_null() && above != self && class_of(above) != classes.proxy)
        above = CALL(above, get_prototype, caller);
    if (above == self) {
        if (throws && !js_throw_error("TypeError", "Cyclic __proto__ value"))
            internals_throw(js_take_exception());
        return false;
    }
    global_parts *parts = parts_of_proxy(self, caller);
    parts->prototype = keep(parts, KEPT_PROTOTYPE, prototype);
    return true;
}

/* ---- Making one ---- */

static void free_parts(JSObjectRef relay)
{
    free(JSObjectGetPrivate(relay));
}

static void derive_classes(JSGlobalContextRef sample)
{
    scope_class = subclass_of(class_of((js_value)sample));
    METHOD(&scope_class, get) = scope_get;
    METHOD(&scope_class, get_index) = scope_get_index;
    METHOD(&scope_class, put) = scope_put;
    METHOD(&scope_class, put_index) = scope_put_index;
    METHOD(&scope_class, define) = scope_define;
    METHOD(&scope_class, delete) = scope_delete;
    METHOD(&scope_class, delete_index) = scope_delete_index;
    METHOD(&scope_class, keys) = scope_keys;
    METHOD(&scope_class, special_keys) = ORDINARY(special_keys);

    proxy_class = subclass_of(classes.global_proxy);
    METHOD(&proxy_class, get_prototype) = proxy_get_prototype;
    METHOD(&proxy_class, set_prototype) = proxy_set_prototype;

    relay_class = subclass_of(class_of(JSObjectMake(sample, relay_base, NULL)));
    METHOD(&relay_class, get) = relay_get;
    METHOD(&relay_class, get_index) = relay_get_index;
    METHOD(&relay_class, put) = relay_put;
}

static bool is_engine_known;

static void define_classes(void)
{
    JSClassDefinition definition = kJSClassDefinitionEmpty;
    definition.className = "Object";
    definition.attributes = kJSClassAttributeNoAutomaticPrototype;
    scope_base = JSClassCreate(&definition);
    definition.finalize = free_parts;
    relay_base = JSClassCreate(&definition);

    JSGlobalContextRef scratch = JSGlobalContextCreateInGroup(engine.vm, scope_base);
    if (!scratch)
        return;
    is_engine_known = method_tables_learn(scratch);
    if (is_engine_known)
        derive_classes(scratch);
    JSGlobalContextRelease(scratch);
}

JSGlobalContextRef sandboxes_make_context(bool takes_sandbox)
{
    static pthread_once_t defined = PTHREAD_ONCE_INIT;
    if (!unofficial_require(FEATURE_CONTEXTS))
        return NULL;
    pthread_once(&defined, define_classes);
    if (!is_engine_known) {
        js_throw_error("Error", "this JavaScriptCore lays out its classes in an unknown way");
        return NULL;
    }
    global_parts *parts = malloc(sizeof *parts);
    JSGlobalContextRef context =
        parts ? JSGlobalContextCreateInGroup(engine.vm, takes_sandbox ? scope_base : NULL) : NULL;
    if (!context) {
        free(parts);
        js_throw_out_of_memory();
        return NULL;
    }
    JSObjectRef relay = JSObjectMake(context, relay_base, parts);
    *parts = (global_parts){.scope = (js_value)context,
                            .proxy = JSContextGetGlobalObject(context),
                            .kept = JSObjectMake(context, NULL, NULL)};
    JSObjectSetPrototype(context, parts->kept, js_null());
    /* The API takes no private property once the class has changed. */
    JSStringRef name = JSStringCreateWithUTF8CString("kept");
    JSObjectSetPrivateProperty(context, relay, name, parts->kept);
    JSStringRelease(name);
    parts->prototype = keep(parts, KEPT_PROTOTYPE, JSObjectMake(context, NULL, NULL));
    JSObjectSetPrototype(context, relay, js_null());
    jsc_set_prototype(parts->scope, engine.vm, relay);

    /* No other object has the structure of any of these. */
    *class_place(relay) = &relay_class;
    *class_place(parts->proxy) = &proxy_class;
    if (takes_sandbox)
        *class_place(parts->scope) = &scope_class;
    return context;
}

bool sandboxes_attach(JSGlobalContextRef context, js_value sandbox)
{
    if (!is_engine_known || class_of((js_value)context) != &scope_class)
        return false;
    global_parts *parts = parts_of_scope((js_value)context);
    parts->sandbox = keep(parts, KEPT_SANDBOX, sandbox);
    return true;
}

void sandboxes_keep_jobs(JSContextRef context, js_value queue)
{
    global_parts *parts = parts_of_scope((js_value)context);
    parts->jobs = keep(parts, KEPT_JOBS, queue);
}

js_value sandboxes_jobs(JSContextRef context)
{
    return parts_of_scope((js_value)context)->jobs;
}
