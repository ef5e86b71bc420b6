#include "reflection.h"

#include "internals.h"

#include <string.h>

enum { RECENT_KEYS = 512, LONGEST_RECENT_KEY = 64 };

bool js_is_symbol(js_value value)
{
    return JSValueIsSymbol(engine.context, value);
}

bool js_is_key(js_value value)
{
    return js_is_string(value) || js_is_symbol(value);
}

bool js_is_bigint(js_value value)
{
    return JSValueIsBigInt(engine.context, value);
}

bool js_is_array(js_value value)
{
    return JSValueIsArray(engine.context, value);
}

bool js_is_date(js_value value)
{
    return JSValueIsDate(engine.context, value);
}

bool js_is_constructor(js_value value)
{
    return js_is_object(value) && JSObjectIsConstructor(engine.context, (JSObjectRef)value);
}

bool js_is_strictly_equal(js_value left, js_value right)
{
    return JSValueIsStrictEqual(engine.context, left, right);
}

bool js_coerce_to_boolean(js_value value)
{
    return JSValueToBoolean(engine.context, value);
}

js_value js_coerce_to_object(js_value value)
{
    if (js_is_object(value))
        return value;
    if (js_is_undefined(value) || value == js_null())
        return js_throw_error("TypeError", "Cannot convert undefined or null to object");
    js_value thrown = NULL;
    js_value object = JSValueToObject(engine.context, value, &thrown);
    return result_or_throw(object, thrown);
}

js_value js_key(const char *name)
{
    static _Thread_local js_value recent[RECENT_KEYS]; /* held */
    size_t length = 0, hash = 0;
    for (; name[length]; length++) {
        if (length == LONGEST_RECENT_KEY || name[length] & 0x80)
            return js_string(name);
        hash = hash * 31 + name[length];
    }
    js_value *key = &recent[hash % RECENT_KEYS];
    if (*key) {
        js_text text = js_text_of(*key);
        if (!text.wide && text.length == length && memcmp(text.chars, name, length) == 0)
            return *key;
        js_release(*key);
    }
    return *key = js_hold(js_string_from_latin1(name, length));
}

js_value js_get_key(js_value object, js_value key)
{
    if (!key)
        return NULL;
    js_value thrown = NULL;
    js_value value = JSObjectGetPropertyForKey(engine.context, (JSObjectRef)object, key, &thrown);
    return result_or_throw(value, thrown);
}

bool js_set_key(js_value object, js_value key, js_value value)
{
    if (!key)
        return false;
    js_value thrown = NULL;
    JSObjectSetPropertyForKey(engine.context, (JSObjectRef)object, key, value, 0, &thrown);
    return result_or_throw(value, thrown);
}

js_value js_has_key(js_value object, js_value key)
{
    if (!key)
        return NULL;
    js_value thrown = NULL;
    bool has = JSObjectHasPropertyForKey(engine.context, (JSObjectRef)object, key, &thrown);
    return result_or_throw(js_boolean(has), thrown);
}

js_value js_delete_key(js_value object, js_value key)
{
    js_value thrown = NULL;
    bool is_gone = JSObjectDeletePropertyForKey(engine.context, (JSObjectRef)object, key, &thrown);
    return result_or_throw(js_boolean(is_gone), thrown);
}

js_value js_prototype_of(js_value object)
{
    return JSObjectGetPrototype(engine.context, (JSObjectRef)object);
}

js_value js_object_with_prototype(js_value object_or_null)
{
    js_value object = js_object();
    JSObjectSetPrototype(engine.context, (JSObjectRef)object, object_or_null);
    return object;
}

js_value js_construct(js_value constructor, js_args args)
{
    if (!js_is_constructor(constructor))
        return js_throw_error("TypeError", "The function is not a constructor");
    js_value thrown = NULL;
    js_value object = JSObjectCallAsConstructor(engine.context, (JSObjectRef)constructor,
                                                args.count, args.values, &thrown);
    return result_or_throw(object, thrown);
}

js_value js_date(double time_ms)
{
    js_value time = js_number(time_ms), thrown = NULL;
    js_value date = JSObjectMakeDate(engine.context, 1, &time, &thrown);
    return result_or_throw(date, thrown);
}

js_value js_bigint(int64_t value)
{
    js_value thrown = NULL;
    js_value bigint = JSBigIntCreateWithInt64(engine.context, value, &thrown);
    return result_or_throw(bigint, thrown);
}

js_value js_unsigned_bigint(uint64_t value)
{
    js_value thrown = NULL;
    js_value bigint = JSBigIntCreateWithUInt64(engine.context, value, &thrown);
    return result_or_throw(bigint, thrown);
}

uint64_t js_bigint_low_bits(js_value bigint)
{
    return JSValueToUInt64(engine.context, bigint, NULL);
}

js_value js_promise(js_value *resolve, js_value *reject)
{
    js_value thrown = NULL;
    js_value promise = JSObjectMakeDeferredPromise(engine.context, (JSObjectRef *)resolve,
                                                   (JSObjectRef *)reject, &thrown);
    return result_or_throw(promise, thrown);
}

void js_report_external_memory(size_t size)
{
    JSReportExtraMemoryCost(engine.context, size);
}
