#include "addon.h"

call read_call(napi_env env, napi_callback_info info)
{
    call given = {.count = MAX_ARGUMENTS};
    napi_get_cb_info(env, info, &given.count, given.args, &given.receiver, &given.data);
    return given;
}

int32_t int_of(napi_env env, napi_value value)
{
    int32_t result = 0;
    napi_get_value_int32(env, value, &result);
    return result;
}

napi_value number(napi_env env, double value)
{
    napi_value result = NULL;
    napi_create_double(env, value, &result);
    return result;
}

napi_value boolean(napi_env env, bool value)
{
    napi_value result = NULL;
    napi_get_boolean(env, value, &result);
    return result;
}

napi_value list(napi_env env, size_t count, const napi_value *items)
{
    napi_value result = NULL;
    napi_create_array(env, &result);
    for (uint32_t i = 0; i < count; i++)
        if (items[i])
            napi_set_element(env, result, i, items[i]);
    return result;
}

napi_value report(napi_env env, napi_status status, napi_value result)
{
    bool has_thrown = false;
    napi_is_exception_pending(env, &has_thrown);
    if (status != napi_ok)
        result = NULL;
    if (has_thrown)
        napi_get_and_clear_last_exception(env, &result);
    return LIST(number(env, status), result);
}

/* Each makes a function of one call, which leaves its result in `out`. */
#define GIVES(name, type, convert, ...)                                                            \
    FUNCTION(name)                                                                                 \
    {                                                                                              \
        type out = 0;                                                                              \
        napi_status status = napi_##name(env, __VA_ARGS__, &out);                                  \
        return report(env, status, convert(env, out));                                             \
    }
#define AS_IT_IS(env, value) value
#define AS_NUMBER(env, value) number(env, (double)(value))
#define GIVES_VALUE(name, ...) GIVES(name, napi_value, AS_IT_IS, __VA_ARGS__)
#define GIVES_BOOL(name, ...) GIVES(name, bool, boolean, __VA_ARGS__)

GIVES_VALUE(coerce_to_bool, args[0])
GIVES_VALUE(coerce_to_number, args[0])
GIVES_VALUE(coerce_to_object, args[0])
GIVES_VALUE(coerce_to_string, args[0])
GIVES_VALUE(create_symbol, args[0])
GIVES_VALUE(create_range_error, args[0], args[1])
GIVES_VALUE(get_prototype, args[0])
GIVES_VALUE(get_property, args[0], args[1])
GIVES_VALUE(get_named_property, args[0], "é")
GIVES_VALUE(get_property_names, args[0])
GIVES_VALUE(get_all_property_names, args[0], int_of(env, args[1]), int_of(env, args[2]),
            int_of(env, args[3]))
GIVES_VALUE(call_function, args[0], args[1], 2, &args[2])
GIVES_VALUE(new_instance, args[0], 1, &args[1])
GIVES_VALUE(run_script, args[0])
GIVES_VALUE(create_typedarray, int_of(env, args[0]), int_of(env, args[1]), args[2],
            int_of(env, args[3]))
GIVES_VALUE(create_dataview, int_of(env, args[0]), args[1], int_of(env, args[2]))
GIVES_BOOL(is_array, args[0])
GIVES_BOOL(is_arraybuffer, args[0])
GIVES_BOOL(is_dataview, args[0])
GIVES_BOOL(is_date, args[0])
GIVES_BOOL(is_detached_arraybuffer, args[0])
GIVES_BOOL(is_error, args[0])
GIVES_BOOL(is_promise, args[0])
GIVES_BOOL(is_typedarray, args[0])
GIVES_BOOL(get_value_bool, args[0])
GIVES_BOOL(has_property, args[0], args[1])
GIVES_BOOL(has_own_property, args[0], args[1])
GIVES_BOOL(delete_property, args[0], args[1])
GIVES_BOOL(instanceof, args[0], args[1])
GIVES(get_value_int32, int32_t, AS_NUMBER, args[0])
GIVES(get_value_uint32, uint32_t, AS_NUMBER, args[0])
GIVES(get_value_int64, int64_t, AS_NUMBER, args[0])
GIVES(get_array_length, uint32_t, AS_NUMBER, args[0])
GIVES(get_date_value, double, AS_NUMBER, args[0])

FUNCTION(type_of)
{
    napi_valuetype type = napi_undefined;
    napi_status status = napi_typeof(env, args[0], &type);
    return report(env, status, number(env, type));
}

FUNCTION(set_property)
{
    return report(env, napi_set_property(env, args[0], args[1], args[2]), NULL);
}

FUNCTION(detach)
{
    return report(env, napi_detach_arraybuffer(env, args[0]), NULL);
}

/* The string through a buffer of the given size, in each encoding. */
FUNCTION(through_buffers)
{
    char bytes[32];
    char16_t units[32];
    size_t room = int_of(env, args[1]), size = 0;
    napi_value utf8 = NULL, latin1 = NULL, utf16 = NULL;
    napi_get_value_string_utf8(env, args[0], bytes, room, &size);
    napi_create_string_utf8(env, bytes, size, &utf8);
    napi_get_value_string_latin1(env, args[0], bytes, room, &size);
    napi_create_string_latin1(env, bytes, size, &latin1);
    napi_get_value_string_utf16(env, args[0], units, room, &size);
    napi_create_string_utf16(env, units, size, &utf16);
    napi_get_value_string_utf8(env, args[0], NULL, 0, &size);
    return LIST(utf8, latin1, utf16, number(env, (double)size));
}

FUNCTION(through_words)
{
    uint64_t words[4], low = 0;
    size_t count = COUNT(words);
    int sign = 0;
    int64_t signed_low = 0;
    bool fits = false, fits_signed = false;
    napi_value whole = NULL, as_unsigned = NULL, as_signed = NULL;
    napi_get_value_bigint_words(env, args[0], &sign, &count, words);
    napi_create_bigint_words(env, sign, count, words, &whole);
    napi_get_value_bigint_uint64(env, args[0], &low, &fits);
    napi_create_bigint_uint64(env, low, &as_unsigned);
    napi_get_value_bigint_int64(env, args[0], &signed_low, &fits_signed);
    napi_create_bigint_int64(env, signed_low, &as_signed);
    return LIST(whole, number(env, (double)count), as_unsigned, boolean(env, fits), as_signed,
                boolean(env, fits_signed));
}

/* Writes through the array's pointer only after the callback has run. */
FUNCTION(write_after)
{
    napi_typedarray_type type = napi_int8_array;
    size_t length = 0, offset = 0;
    void *data = NULL;
    napi_get_typedarray_info(env, args[0], &type, &length, &data, NULL, &offset);
    napi_call_function(env, args[0], args[1], 0, NULL, NULL);
    if (length > 0)
        *(uint8_t *)data = 7;
    return LIST(number(env, type), number(env, (double)length), number(env, (double)offset));
}

FUNCTION(last_byte)
{
    void *data = NULL;
    size_t size = 0;
    napi_status status = napi_get_arraybuffer_info(env, args[0], &data, &size);
    return report(env, status, size > 0 ? number(env, ((uint8_t *)data)[size - 1]) : NULL);
}

FUNCTION(settled)
{
    napi_deferred deferred = NULL;
    napi_value promise = NULL;
    napi_create_promise(env, &deferred, &promise);
    (int_of(env, args[0]) ? napi_resolve_deferred : napi_reject_deferred)(env, deferred, args[1]);
    return promise;
}

/* The second throw is refused, and the first reaches the caller. */
FUNCTION(throw_twice)
{
    napi_throw_type_error(env, "FIRST", "the first");
    return napi_throw(env, args[0]) == napi_pending_exception ? args[0] : NULL;
}

FUNCTION(describe_call)
{
    call given = read_call(env, info);
    napi_value new_target = NULL;
    napi_get_new_target(env, info, &new_target);
    return LIST(given.receiver, new_target, number(env, (double)given.count),
                number(env, (double)(intptr_t)given.data));
}

FUNCTION(make_function)
{
    napi_value function = NULL;
    void *data = (void *)(intptr_t)int_of(env, args[0]);
    napi_create_function(env, "mäde up", 5, describe_call, data, &function);
    return function;
}

static const napi_property_descriptor exported[] = {
    EXPORT(coerce_to_bool),
    EXPORT(coerce_to_number),
    EXPORT(coerce_to_object),
    EXPORT(coerce_to_string),
    EXPORT(create_symbol),
    EXPORT(create_range_error),
    EXPORT(get_prototype),
    EXPORT(get_property),
    EXPORT(get_named_property),
    EXPORT(get_property_names),
    EXPORT(get_all_property_names),
    EXPORT(call_function),
    EXPORT(new_instance),
    EXPORT(run_script),
    EXPORT(create_typedarray),
    EXPORT(create_dataview),
    EXPORT(is_array),
    EXPORT(is_arraybuffer),
    EXPORT(is_dataview),
    EXPORT(is_date),
    EXPORT(is_detached_arraybuffer),
    EXPORT(is_error),
    EXPORT(is_promise),
    EXPORT(is_typedarray),
    EXPORT(get_value_bool),
    EXPORT(has_property),
    EXPORT(has_own_property),
    EXPORT(delete_property),
    EXPORT(instanceof),
    EXPORT(get_value_int32),
    EXPORT(get_value_uint32),
    EXPORT(get_value_int64),
    EXPORT(get_array_length),
    EXPORT(get_date_value),
    EXPORT(type_of),
    EXPORT(set_property),
    EXPORT(detach),
    EXPORT(through_buffers),
    EXPORT(through_words),
    EXPORT(write_after),
    EXPORT(last_byte),
    EXPORT(settled),
    EXPORT(throw_twice),
    EXPORT(make_function),
};

NAPI_MODULE_INIT()
{
    napi_define_properties(env, exports, COUNT(exported), exported);
    export_lifetimes(env, exports);
    return exports;
}
