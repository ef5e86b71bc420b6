/*
 * The keys of a list apart from its indices. JavaScript can only ask for all keys, which takes
 * seconds for a buffer of a few megabytes.
 */
#include "internals.h"

#include <pthread.h>

enum { ONLY_ENUMERABLE = 1 };

typedef void key_collector(js_value object, JSContextRef, JSPropertyNameAccumulatorRef, int which);

/* An engine has one of these two, by its version. */
__attribute__((weak)) key_collector
    jsc_fill_names __asm__("_ZN3JSC8JSObject27getOwnNonIndexPropertyNamesEPNS_14JSGlobalObjectERNS_"
                           "17PropertyNameArrayENS_22DontEnumPropertiesModeE");
__attribute__((weak)) key_collector jsc_build_names __asm__(
    "_ZN3JSC8JSObject27getOwnNonIndexPropertyNamesEPNS_14JSGlobalObjectERNS_"
    "24PropertyNameArrayBuilderENS_22DontEnumPropertiesModeE");

/* The engine's list of names cannot be made from C, but a class's callback is handed one. */
static void collect(JSContextRef context, JSObjectRef stand_in, JSPropertyNameAccumulatorRef names)
{
    key_collector *collector = jsc_build_names ? jsc_build_names : jsc_fill_names;
    JSLock(context);
    collector(JSObjectGetPrivate(stand_in), context, names, ONLY_ENUMERABLE);
    JSUnlock(context);
}

static JSClassRef stand_in_class;

static void define_stand_in_class(void)
{
    stand_in_class = JSClassCreate(&(JSClassDefinition){.getPropertyNames = collect});
}

js_value js_named_keys(js_value list)
{
    static pthread_once_t defined = PTHREAD_ONCE_INIT;
    if (!js_is_object(list) || (!jsc_fill_names && !jsc_build_names))
        return js_undefined();
    pthread_once(&defined, define_stand_in_class);

    JSObjectRef stand_in = JSObjectMake(engine.context, stand_in_class, (void *)list);
    JSObjectSetPrototype(engine.context, stand_in, js_null());
    JSPropertyNameArrayRef names = JSObjectCopyPropertyNames(engine.context, stand_in);
    js_value keys = js_array(NULL, 0);
    for (size_t i = 0; keys && i < JSPropertyNameArrayGetCount(names); i++) {
        JSStringRef name = JSPropertyNameArrayGetNameAtIndex(names, i);
        if (!js_set_index(keys, i, JSValueMakeString(engine.context, name)))
            keys = NULL;
    }
    JSPropertyNameArrayRelease(names);
    return keys;
}
