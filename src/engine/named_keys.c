/*
 * The keys of a list apart from its indices. JavaScript can only ask for all keys, which takes
 * seconds for a buffer of a few megabytes.
 */
#include "internals.h"

#include <pthread.h>

enum { ONLY_ENUMERABLE = 1 };

/* The engine's list of names cannot be made from C, but a class's callback is handed one. */
static void collect(JSContextRef context, JSObjectRef stand_in, JSPropertyNameAccumulatorRef names)
{
    JSLock(context);
    jsc_collect_names(JSObjectGetPrivate(stand_in), context, names, ONLY_ENUMERABLE);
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
    if (!js_is_object(list) || unofficial_missing(FEATURE_NAMED_KEYS))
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
