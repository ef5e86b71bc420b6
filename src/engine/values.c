/* Plain values and their properties. */
#include "internals.h"

#include <math.h>

js_value js_object(void)
{
    return JSObjectMake(engine.context, NULL, NULL);
}

js_value js_array(const js_value *items, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!items[i])
            return NULL;
    js_value thrown = NULL;
    js_value result = JSObjectMakeArray(engine.context, count, items, &thrown);
    return result_or_throw(result, thrown);
}

bool js_is_undefined(js_value value)
{
    return value == js_undefined();
}

bool js_is_true(js_value value)
{
    return value == js_boolean(true);
}

bool js_is_function(js_value value)
{
    return js_is_object(value) && JSObjectIsFunction(engine.context, (JSObjectRef)value);
}

int32_t js_to_int(js_value value)
{
    int32_t whole;
    if (internals_read_int(value, &whole))
        return whole;
    double number = js_to_number(value);
    if (number > INT32_MIN && number < INT32_MAX)
        return (int32_t)number;
    return isnan(number) ? 0 : number < 0 ? INT32_MIN : INT32_MAX;
}

int64_t js_to_int64(js_value value)
{
    int32_t whole;
    if (internals_read_int(value, &whole))
        return whole;
    if (!js_is_number(value))
        return JSValueIsBigInt(engine.context, value) ? JSValueToInt64(engine.context, value, NULL)
                                                      : 0;
    double number = js_to_number(value);
    if (number > -0x1p63 && number < 0x1p63)
        return (int64_t)number;
    return isnan(number) ? 0 : number < 0 ? INT64_MIN : INT64_MAX;
}

static JSObjectRef require_object(js_value value)
{
    if (value && !js_is_object(value))
        return (JSObjectRef)js_throw_error("TypeError", "An object is required");
    return (JSObjectRef)value;
}

js_value js_get(js_value object, const char *key)
{
    js_value name = require_object(object) ? js_string(key) : NULL;
    if (!name)
        return NULL;
    js_value thrown = NULL;
    js_value result = JSObjectGetPropertyForKey(engine.context, (JSObjectRef)object, name, &thrown);
    return result_or_throw(result, thrown);
}

js_value js_get_index(js_value object, uint32_t index)
{
    if (!require_object(object))
        return NULL;
    js_value thrown = NULL;
    js_value result =
        JSObjectGetPropertyAtIndex(engine.context, (JSObjectRef)object, index, &thrown);
    return result_or_throw(result, thrown);
}

bool js_set(js_value object, const char *key, js_value value)
{
    js_value name = value && require_object(object) ? js_string(key) : NULL;
    if (!name)
        return false;
    js_value thrown = NULL;
    JSObjectSetPropertyForKey(engine.context, (JSObjectRef)object, name, value, 0, &thrown);
    return result_or_throw(value, thrown);
}

bool js_set_index(js_value object, uint32_t index, js_value value)
{
    if (!value || !require_object(object))
        return false;
    js_value thrown = NULL;
    JSObjectSetPropertyAtIndex(engine.context, (JSObjectRef)object, index, value, &thrown);
    return result_or_throw(value, thrown);
}

uint32_t js_length(js_value array)
{
    if (!JSValueIsArray(engine.context, array))
        return 0;
    return (uint32_t)js_to_int64(js_get(array, "length"));
}

js_value js_hold(js_value value)
{
    if (value)
        JSValueProtect(engine.context, value);
    return value;
}

void js_release(js_value value)
{
    if (value)
        JSValueUnprotect(engine.context, value);
}

js_value js_proxy_target(js_value value)
{
    if (!js_is_object(value) || value == js_global())
        return js_undefined();
    js_value target = JSObjectGetProxyTarget((JSObjectRef)value);
    return target ? target : js_undefined();
}
