/* Buffers. Each is a view of an ArrayBuffer of its own, never of Buffer's pool. */
#include "host.h"

#include <string.h>

static napi_status give_view(napi_env env, napi_value memory, size_t offset, size_t size,
                             napi_value *result)
{
    /* An empty one may lie over a NULL, which to the engine is a detached buffer. */
    if (!js_bytes_of(from_napi(memory)).data)
        REQUIRE_OK(napi_create_arraybuffer(env, 0, NULL, &memory));
    js_args args = JS_ARGS(from_napi(memory), js_number((double)offset), js_number((double)size));
    return env_give(env, host_call("bufferOver", args), result);
}

napi_status napi_create_buffer(napi_env env, size_t size, void **data, napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, result);
    napi_value memory;
    REQUIRE_OK(napi_create_arraybuffer(env, size, data, &memory));
    return give_view(env, memory, 0, size, result);
}

napi_status napi_create_buffer_copy(napi_env env, size_t size, const void *data, void **copy,
                                    napi_value *result)
{
    void *bytes = NULL;
    REQUIRE_OK(napi_create_buffer(env, size, &bytes, result));
    if (size > 0)
        memcpy(bytes, data, size);
    if (copy)
        *copy = bytes;
    return napi_ok;
}

napi_status napi_create_external_buffer(napi_env env, size_t size, void *data,
                                        node_api_basic_finalize finalize, void *hint,
                                        napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, result);
    napi_value memory;
    REQUIRE_OK(napi_create_external_arraybuffer(env, data, size, finalize, hint, &memory));
    return give_view(env, memory, 0, size, result);
}

napi_status node_api_create_buffer_from_arraybuffer(napi_env env, napi_value memory, size_t offset,
                                                    size_t size, napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, result);
    bool is_array_buffer;
    REQUIRE_OK(napi_is_arraybuffer(env, memory, &is_array_buffer));
    REQUIRE_ARG(env, is_array_buffer);
    size_t whole = js_bytes_of(from_napi(memory)).size;
    /* As in Node, the status is that of throwing. */
    if (offset > whole || size > whole - offset)
        return env_throw(env, napi_ok, "RangeError", "ERR_OUT_OF_RANGE",
                         "The byte offset + length is out of range");
    return give_view(env, memory, offset, size, result);
}

/* As in Node, any view counts. */
napi_status napi_is_buffer(napi_env env, napi_value value, bool *result)
{
    REQUIRE_OK(napi_is_typedarray(env, value, result));
    return *result ? napi_ok : napi_is_dataview(env, value, result);
}

napi_status napi_get_buffer_info(napi_env env, napi_value value, void **data, size_t *size)
{
    bool is_typed_array;
    REQUIRE_OK(napi_is_typedarray(env, value, &is_typed_array));
    if (!is_typed_array)
        return napi_get_dataview_info(env, value, size, data, NULL, NULL);
    if (size)
        *size = js_bytes_of(from_napi(value)).size;
    return napi_get_typedarray_info(env, value, NULL, NULL, data, NULL, NULL);
}
