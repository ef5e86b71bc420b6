/* Singletons, numbers, symbols and dates; the type of a value, and its coercions. */
#include "engine/reflection.h"
#include "env.h"
#include "operations.h"
#include "wrapping.h"

#include <math.h>

static napi_status give(napi_env env, js_value value, napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result);
    return env_give(env, value, result);
}

napi_status napi_get_undefined(napi_env env, napi_value *result)
{
    return give(env, js_undefined(), result);
}

napi_status napi_get_null(napi_env env, napi_value *result)
{
    return give(env, js_null(), result);
}

napi_status napi_get_global(napi_env env, napi_value *result)
{
    return give(env, js_global(), result);
}

napi_status napi_get_boolean(napi_env env, bool value, napi_value *result)
{
    return give(env, js_boolean(value), result);
}

napi_status napi_get_value_bool(napi_env env, napi_value value, bool *result)
{
    ENTER(env);
    REQUIRE_ARG(env, value && result);
    bool is_true = js_is_true(from_napi(value));
    REQUIRE(env, from_napi(value) == js_boolean(is_true), napi_boolean_expected);
    *result = is_true;
    return env_status(env, napi_ok);
}

/* ---- Numbers ---- */

napi_status napi_create_double(napi_env env, double value, napi_value *result)
{
    return give(env, js_number(value), result);
}

napi_status napi_create_int32(napi_env env, int32_t value, napi_value *result)
{
    return give(env, js_int(value), result);
}

napi_status napi_create_uint32(napi_env env, uint32_t value, napi_value *result)
{
    return give(env, js_number(value), result);
}

napi_status napi_create_int64(napi_env env, int64_t value, napi_value *result)
{
    return give(env, js_number((double)value), result);
}

static napi_status check_number(napi_env env, napi_value value, const void *result)
{
    ENTER(env);
    REQUIRE_ARG(env, value && result);
    return env_status(env, js_is_number(from_napi(value)) ? napi_ok : napi_number_expected);
}

/* As `>>> 0` has it. */
static uint32_t low_bits_of(napi_value value)
{
    double number = js_to_number(from_napi(value));
    if (fabs(number) < 0x1p63)
        return (uint32_t)(int64_t)number;
    return isfinite(number) ? (uint32_t)(int64_t)fmod(number, 0x1p32) : 0;
}

napi_status napi_get_value_double(napi_env env, napi_value value, double *result)
{
    REQUIRE_OK(check_number(env, value, result));
    *result = js_to_number(from_napi(value));
    return napi_ok;
}

napi_status napi_get_value_int32(napi_env env, napi_value value, int32_t *result)
{
    REQUIRE_OK(check_number(env, value, result));
    *result = (int32_t)low_bits_of(value);
    return napi_ok;
}

napi_status napi_get_value_uint32(napi_env env, napi_value value, uint32_t *result)
{
    REQUIRE_OK(check_number(env, value, result));
    *result = low_bits_of(value);
    return napi_ok;
}

napi_status napi_get_value_int64(napi_env env, napi_value value, int64_t *result)
{
    REQUIRE_OK(check_number(env, value, result));
    *result = isfinite(js_to_number(from_napi(value))) ? js_to_int64(from_napi(value)) : 0;
    return napi_ok;
}

/* ---- Symbols and dates ---- */

napi_status napi_create_symbol(napi_env env, napi_value description, napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result);
    REQUIRE(env, !description || js_is_string(from_napi(description)), napi_string_expected);
    return env_give(env, OPERATE(Symbol, description ? from_napi(description) : js_undefined()),
                    result);
}

napi_status node_api_symbol_for(napi_env env, const char *utf8description, size_t length,
                                napi_value *result)
{
    REQUIRE_OK(napi_create_string_utf8(env, utf8description, length, result));
    return env_give(env, OPERATE(symbolFor, from_napi(*result)), result);
}

napi_status napi_create_date(napi_env env, double time, napi_value *result)
{
    ENTER_JS(env);
    return give(env, js_date(time), result);
}

napi_status napi_is_date(napi_env env, napi_value value, bool *is_date)
{
    return env_test(env, value, js_is_date, is_date);
}

napi_status napi_get_date_value(napi_env env, napi_value value, double *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, value && result);
    REQUIRE(env, js_is_date(from_napi(value)), napi_date_expected);
    js_value time = js_call_method(operations.getTime, from_napi(value), JS_NO_ARGS);
    if (time)
        *result = js_to_number(time);
    return env_give(env, time, NULL);
}

/* ---- Any value ---- */

static napi_valuetype type_of(js_value value)
{
    if (js_is_number(value))
        return napi_number;
    if (js_cell_type(value) < 0)
        return js_is_undefined(value) ? napi_undefined
               : value == js_null()   ? napi_null
                                      : napi_boolean;
    if (js_is_string(value))
        return napi_string;
    if (!js_is_object(value))
        return js_is_symbol(value) ? napi_symbol : napi_bigint;
    if (js_is_function(value))
        return napi_function;
    return wrapping_is_external(value) ? napi_external : napi_object;
}

napi_status napi_typeof(napi_env env, napi_value value, napi_valuetype *result)
{
    ENTER(env);
    REQUIRE_ARG(env, value && result);
    *result = type_of(from_napi(value));
    return env_status(env, napi_ok);
}

napi_status napi_strict_equals(napi_env env, napi_value lhs, napi_value rhs, bool *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, lhs && rhs && result);
    *result = js_is_strictly_equal(from_napi(lhs), from_napi(rhs));
    return env_status(env, napi_ok);
}

static napi_status coerce(napi_env env, napi_value value, js_value (*convert)(js_value),
                          napi_status failure, napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, value && result);
    js_value converted = convert(from_napi(value));
    return converted ? env_give(env, converted, result) : env_catch(env, failure);
}

static js_value to_boolean(js_value value)
{
    return js_boolean(js_coerce_to_boolean(value));
}

static js_value to_number(js_value value)
{
    return js_is_number(value) ? value : OPERATE(toNumber, value);
}

static js_value to_string(js_value value)
{
    return js_is_string(value) ? value : OPERATE(toText, value);
}

napi_status napi_coerce_to_bool(napi_env env, napi_value value, napi_value *result)
{
    return coerce(env, value, to_boolean, napi_boolean_expected, result);
}

napi_status napi_coerce_to_number(napi_env env, napi_value value, napi_value *result)
{
    return coerce(env, value, to_number, napi_number_expected, result);
}

napi_status napi_coerce_to_object(napi_env env, napi_value value, napi_value *result)
{
    return coerce(env, value, js_coerce_to_object, napi_object_expected, result);
}

napi_status napi_coerce_to_string(napi_env env, napi_value value, napi_value *result)
{
    return coerce(env, value, to_string, napi_string_expected, result);
}
