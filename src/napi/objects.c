/* Objects and arrays, and their properties by key, by name and by index. */
#include "engine/reflection.h"
#include "env.h"
#include "operations.h"

napi_status napi_create_object(napi_env env, napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result);
    return env_give(env, js_object(), result);
}

NAPI_EXTERN napi_status node_api_create_object_with_properties(
    napi_env env, napi_value prototype_or_null, const napi_value *property_names,
    const napi_value *property_values, size_t property_count, napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result && (property_count == 0 || (property_names && property_values)));
    js_value prototype = prototype_or_null ? from_napi(prototype_or_null) : js_null();
    js_value object = js_object_with_prototype(js_is_object(prototype) ? prototype : js_null());
    for (size_t i = 0; i < property_count; i++) {
        REQUIRE_ARG(env, property_names[i] && property_values[i]);
        js_value key = from_napi(property_names[i]);
        REQUIRE(env, js_is_key(key), napi_name_expected);
        if (!OPERATE(defineValue, object, key, from_napi(property_values[i]),
                     js_int(napi_default_jsproperty)))
            return env_catch(env, napi_pending_exception);
    }
    return env_give(env, object, result);
}

/* ---- Arrays ---- */

napi_status napi_create_array(napi_env env, napi_value *result)
{
    return napi_create_array_with_length(env, 0, result);
}

/* Node takes the length as an int, and a negative one as 0. */
napi_status napi_create_array_with_length(napi_env env, size_t length, napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result);
    int32_t count = (int32_t)length;
    return env_give(
        env, count > 0 ? js_construct(operations.Array, JS_ARGS(js_int(count))) : js_array(NULL, 0),
        result);
}

napi_status napi_is_array(napi_env env, napi_value value, bool *result)
{
    return env_test(env, value, js_is_array, result);
}

napi_status napi_get_array_length(napi_env env, napi_value value, uint32_t *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, value && result);
    REQUIRE(env, js_is_array(from_napi(value)), napi_array_expected);
    js_value length = js_get_key(from_napi(value), js_key("length"));
    if (length)
        *result = (uint32_t)js_to_number(length);
    return env_give(env, length, NULL);
}

/* ---- Properties ---- */

/* How every function on an object begins. A primitive stands for its wrapper. */
static napi_status open_object(napi_env env, napi_value given, bool has_arguments, js_value *object)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, given && has_arguments);
    *object = js_coerce_to_object(from_napi(given));
    return *object ? napi_ok : env_catch(env, napi_object_expected);
}

static napi_status answer(napi_env env, js_value boolean, bool *result)
{
    if (boolean && result)
        *result = js_is_true(boolean);
    return env_give(env, boolean, NULL);
}

static napi_status finish(napi_env env, bool has_succeeded)
{
    return has_succeeded ? env_status(env, napi_ok) : env_catch(env, napi_pending_exception);
}

napi_status napi_get_property(napi_env env, napi_value object, napi_value key, napi_value *result)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, key && result, &target));
    return env_give(env, js_get_key(target, from_napi(key)), result);
}

napi_status napi_set_property(napi_env env, napi_value object, napi_value key, napi_value value)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, key && value, &target));
    return finish(env, js_set_key(target, from_napi(key), from_napi(value)));
}

napi_status napi_has_property(napi_env env, napi_value object, napi_value key, bool *result)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, key && result, &target));
    return answer(env, js_has_key(target, from_napi(key)), result);
}

napi_status napi_has_own_property(napi_env env, napi_value object, napi_value key, bool *result)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, key && result, &target));
    REQUIRE(env, js_is_key(from_napi(key)), napi_name_expected);
    return answer(env, OPERATE(hasOwn, target, from_napi(key)), result);
}

napi_status napi_delete_property(napi_env env, napi_value object, napi_value key, bool *result)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, key, &target));
    return answer(env, js_delete_key(target, from_napi(key)), result);
}

napi_status napi_get_named_property(napi_env env, napi_value object, const char *utf8name,
                                    napi_value *result)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, utf8name && result, &target));
    return env_give(env, js_get_key(target, js_key(utf8name)), result);
}

napi_status napi_set_named_property(napi_env env, napi_value object, const char *utf8name,
                                    napi_value value)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, utf8name && value, &target));
    return finish(env, js_set_key(target, js_key(utf8name), from_napi(value)));
}

napi_status napi_has_named_property(napi_env env, napi_value object, const char *utf8name,
                                    bool *result)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, utf8name && result, &target));
    return answer(env, js_has_key(target, js_key(utf8name)), result);
}

napi_status napi_get_element(napi_env env, napi_value object, uint32_t index, napi_value *result)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, result, &target));
    return env_give(env, js_get_index(target, index), result);
}

napi_status napi_set_element(napi_env env, napi_value object, uint32_t index, napi_value value)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, value, &target));
    return finish(env, js_set_index(target, index, from_napi(value)));
}

napi_status napi_has_element(napi_env env, napi_value object, uint32_t index, bool *result)
{
    return napi_has_property(env, object, to_napi(js_number(index)), result);
}

napi_status napi_delete_element(napi_env env, napi_value object, uint32_t index, bool *result)
{
    return napi_delete_property(env, object, to_napi(js_number(index)), result);
}

napi_status napi_get_all_property_names(napi_env env, napi_value object,
                                        napi_key_collection_mode key_mode,
                                        napi_key_filter key_filter,
                                        napi_key_conversion key_conversion, napi_value *result)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, result, &target));
    REQUIRE_ARG(env,
                key_mode <= napi_key_own_only && key_conversion <= napi_key_numbers_to_strings);
    return env_give(env,
                    OPERATE(listKeys, target, js_boolean(key_mode == napi_key_own_only),
                            js_int(key_filter),
                            js_boolean(key_conversion == napi_key_keep_numbers)),
                    result);
}

napi_status napi_get_property_names(napi_env env, napi_value object, napi_value *result)
{
    return napi_get_all_property_names(env, object, napi_key_include_prototypes,
                                       napi_key_enumerable | napi_key_skip_symbols,
                                       napi_key_numbers_to_strings, result);
}

/* ---- The object as a whole ---- */

napi_status napi_object_freeze(napi_env env, napi_value object)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, true, &target));
    return finish(env, OPERATE(freeze, target));
}

napi_status napi_object_seal(napi_env env, napi_value object)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, true, &target));
    return finish(env, OPERATE(seal, target));
}

napi_status napi_get_prototype(napi_env env, napi_value object, napi_value *result)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, result, &target));
    return env_give(env, js_prototype_of(target), result);
}

NAPI_EXTERN napi_status node_api_set_prototype(napi_env env, napi_value object, napi_value value)
{
    js_value target;
    REQUIRE_OK(open_object(env, object, value, &target));
    return finish(env, OPERATE(setPrototype, target, from_napi(value)));
}

napi_status napi_instanceof(napi_env env, napi_value object, napi_value constructor, bool *result)
{
    js_value type;
    REQUIRE_OK(open_object(env, constructor, object && result, &type));
    *result = false;
    if (!js_is_function(type))
        return env_throw(env, napi_function_expected, "TypeError", "ERR_NAPI_CONS_FUNCTION",
                         "Constructor must be a function");
    js_value is_instance = OPERATE(isInstance, from_napi(object), type);
    return is_instance ? answer(env, is_instance, result) : env_catch(env, napi_generic_failure);
}
