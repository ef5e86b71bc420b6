#include "contexts.h"

#include "internals.h"

#include <pthread.h>

static JSClassRef global_class, relay_class;

/* The engine refuses a Proxy among a global's prototypes, so a relay stands there for one. */
static JSStringRef target_key;

static JSObjectRef target_of(JSContextRef context, JSObjectRef relay)
{
    return (JSObjectRef)JSObjectGetPrivateProperty(context, relay, target_key);
}

static bool relay_has(JSContextRef context, JSObjectRef relay, JSStringRef name)
{
    return JSObjectHasProperty(context, target_of(context, relay), name);
}

static js_value relay_get(JSContextRef context, JSObjectRef relay, JSStringRef name,
                          js_value *thrown)
{
    return JSObjectGetProperty(context, target_of(context, relay), name, thrown);
}

static void define_classes(void)
{
    JSClassDefinition definition = kJSClassDefinitionEmpty;
    definition.className = "Object";
    /* A global's own prototype cannot be replaced, but a class puts one more in between. */
    global_class = JSClassCreate(&definition);

    definition.attributes = kJSClassAttributeNoAutomaticPrototype;
    definition.hasProperty = relay_has;
    definition.getProperty = relay_get;
    relay_class = JSClassCreate(&definition);
    target_key = JSStringCreateWithUTF8CString("target");
}

static void add_relay(JSContextRef context, js_value target)
{
    JSObjectRef relay = JSObjectMake(context, relay_class, NULL);
    JSObjectSetPrivateProperty(context, relay, target_key, target);
    js_value between = JSObjectGetPrototype(context, JSContextGetGlobalObject(context));
    JSObjectSetPrototype(context, (JSObjectRef)between, relay);
}

js_value js_context_new(js_value fallback, js_value on_rejection)
{
    static pthread_once_t defined = PTHREAD_ONCE_INIT;
    pthread_once(&defined, define_classes);

    JSGlobalContextRef context =
        JSGlobalContextCreateInGroup(engine.vm, js_is_object(fallback) ? global_class : NULL);
    if (!context)
        return js_throw_out_of_memory();
    if (js_is_function(on_rejection))
        JSGlobalContextSetUnhandledRejectionCallback(context, (JSObjectRef)on_rejection, NULL);
    if (js_is_object(fallback))
        add_relay(context, fallback);
    js_value global = JSContextGetGlobalObject(context);
    JSGlobalContextRelease(context);
    return global;
}

/* NULL if it threw. */
static JSGlobalContextRef context_of(js_value global)
{
    JSGlobalContextRef context =
        js_is_object(global) ? JSObjectGetGlobalContext((JSObjectRef)global) : NULL;
    if (!context)
        js_throw_error("TypeError", "A global object is required");
    return context;
}

js_value js_evaluate_in(js_value global, js_value source, const char *url, int first_line)
{
    JSContextRef context = context_of(global);
    return context ? engine_evaluate(context, source, url, first_line) : NULL;
}

js_value js_forbid_eval_in(js_value global)
{
    JSGlobalContextRef context = context_of(global);
    if (!context)
        return NULL;
    JSStringRef message =
        JSStringCreateWithUTF8CString("Code generation from strings disallowed for this context");
    JSGlobalContextSetEvalEnabled(context, false, message);
    JSStringRelease(message);
    return global;
}
