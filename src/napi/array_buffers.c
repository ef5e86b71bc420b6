/* ArrayBuffers, shared ones, typed arrays and DataViews. */
#include "engine/reflection.h"
#include "engine/views.h"
#include "loans.h"
#include "operations.h"

#include <stdio.h>
#include <stdlib.h>

enum { MESSAGE_SIZE = 96 };

static bool is_plain_buffer(js_value value)
{
    return js_is_buffer(value) && !js_is_shared_buffer(value);
}

napi_status napi_is_arraybuffer(napi_env env, napi_value value, bool *result)
{
    return env_test(env, value, is_plain_buffer, result);
}

NAPI_EXTERN napi_status node_api_is_sharedarraybuffer(napi_env env, napi_value value, bool *result)
{
    return env_test(env, value, js_is_shared_buffer, result);
}

napi_status napi_create_arraybuffer(napi_env env, size_t byte_length, void **data,
                                    napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, result);
    void *bytes = calloc(MAX(byte_length, 1), 1);
    REQUIRE_OK(env_give(env, bytes ? js_buffer_adopt(bytes, byte_length) : js_throw_out_of_memory(),
                        result));
    if (data)
        *data = bytes;
    return napi_ok;
}

NAPI_EXTERN napi_status node_api_create_sharedarraybuffer(napi_env env, size_t byte_length,
                                                          void **data, napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, result);
    js_value size = js_number((double)byte_length);
    REQUIRE_OK(env_give(env, js_construct(operations.SharedArrayBuffer, JS_ARGS(size)), result));
    return napi_get_arraybuffer_info(env, *result, data, NULL);
}

napi_status napi_create_external_arraybuffer(napi_env env, void *external_data, size_t byte_length,
                                             node_api_basic_finalize finalize_cb,
                                             void *finalize_hint, napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, result && (external_data || byte_length == 0));
    finalizer end = {finalize_cb, external_data, finalize_hint};
    loan *lent = loan_begin(env, end, LOAN_ENDS_WITH_ENV);
    js_value buffer = lent ? js_buffer_over(external_data, byte_length, loan_return, lent) : NULL;
    return env_give(env, OPERATE(keepInThread, buffer) ? buffer : NULL, result);
}

NAPI_EXTERN napi_status node_api_create_external_sharedarraybuffer(
    napi_env env, void *external_data, size_t byte_length, node_api_noenv_finalize finalize_cb,
    void *finalize_hint, napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, result && external_data);
    return env_give(
        env, js_shared_buffer_over(external_data, byte_length, finalize_cb, finalize_hint), result);
}

napi_status napi_get_arraybuffer_info(napi_env env, napi_value arraybuffer, void **data,
                                      size_t *byte_length)
{
    ENTER(env);
    REQUIRE_ARG(env, arraybuffer && js_is_buffer(from_napi(arraybuffer)));
    js_bytes bytes = js_buffer_bytes(from_napi(arraybuffer));
    if (data)
        *data = bytes.data;
    if (byte_length)
        *byte_length = bytes.size;
    return env_status(env, napi_ok);
}

static bool is_detached(js_value value)
{
    return is_plain_buffer(value) && !js_buffer_bytes(value).data;
}

napi_status napi_is_detached_arraybuffer(napi_env env, napi_value value, bool *result)
{
    return env_test(env, value, is_detached, result);
}

napi_status napi_detach_arraybuffer(napi_env env, napi_value arraybuffer)
{
    ENTER(env);
    REQUIRE_ARG(env, arraybuffer);
    js_value buffer = from_napi(arraybuffer);
    REQUIRE(env, is_plain_buffer(buffer), napi_arraybuffer_expected);
    /* This throws for WebAssembly's memory, and only copies a pinned buffer. */
    if (!is_detached(buffer) && !js_call_method(operations.transfer, buffer, JS_ARGS(js_int(0))))
        js_take_exception();
    return env_status(env, is_detached(buffer) ? napi_ok : napi_detachable_arraybuffer_expected);
}

/* ---- Views ---- */

static const struct {
    js_view_type type;
    const char *name;
} typed_arrays[] = {
    [napi_int8_array] = {JS_INT8, "Int8Array"},
    [napi_uint8_array] = {JS_UINT8, "Uint8Array"},
    [napi_uint8_clamped_array] = {JS_UINT8_CLAMPED, "Uint8ClampedArray"},
    [napi_int16_array] = {JS_INT16, "Int16Array"},
    [napi_uint16_array] = {JS_UINT16, "Uint16Array"},
    [napi_int32_array] = {JS_INT32, "Int32Array"},
    [napi_uint32_array] = {JS_UINT32, "Uint32Array"},
    [napi_float32_array] = {JS_FLOAT32, "Float32Array"},
    [napi_float64_array] = {JS_FLOAT64, "Float64Array"},
    [napi_bigint64_array] = {JS_BIGINT64, "BigInt64Array"},
    [napi_biguint64_array] = {JS_BIGUINT64, "BigUint64Array"},
    [napi_float16_array] = {JS_FLOAT16, "Float16Array"},
};

static bool is_typed_array(js_value value)
{
    return js_view_type_of(value) < JS_DATA_VIEW;
}

static bool is_data_view(js_value value)
{
    return js_view_type_of(value) == JS_DATA_VIEW;
}

napi_status napi_is_typedarray(napi_env env, napi_value value, bool *result)
{
    return env_test(env, value, is_typed_array, result);
}

napi_status napi_is_dataview(napi_env env, napi_value value, bool *result)
{
    return env_test(env, value, is_data_view, result);
}

static bool fits(js_view_type type, js_value buffer, size_t offset, size_t length)
{
    size_t size = js_buffer_bytes(buffer).size;
    return offset <= size && length <= (size - offset) / js_element_size(type);
}

static js_value make_view(js_view_type type, js_value buffer, size_t offset, size_t length)
{
    js_value constructor = js_get_index(operations.views, type);
    js_args args = JS_ARGS(buffer, js_number((double)offset), js_number((double)length));
    return constructor ? js_construct(constructor, args) : NULL;
}

napi_status napi_create_typedarray(napi_env env, napi_typedarray_type type, size_t length,
                                   napi_value arraybuffer, size_t byte_offset, napi_value *result)
{
    ENTER_JS(env);
    js_value buffer = from_napi(arraybuffer);
    REQUIRE_ARG(env, buffer && result && js_is_buffer(buffer) && type < G_N_ELEMENTS(typed_arrays));
    js_view_type view_type = typed_arrays[type].type;
    size_t element_size = js_element_size(view_type);
    if (byte_offset % element_size != 0) {
        char message[MESSAGE_SIZE];
        snprintf(message, sizeof message, "start offset of %s should be a multiple of %zu",
                 typed_arrays[type].name, element_size);
        return env_throw(env, napi_generic_failure, "RangeError",
                         "ERR_NAPI_INVALID_TYPEDARRAY_ALIGNMENT", message);
    }
    if (!fits(view_type, buffer, byte_offset, length))
        return env_throw(env, napi_generic_failure, "RangeError",
                         "ERR_NAPI_INVALID_TYPEDARRAY_LENGTH", "Invalid typed array length");
    /* Addons make empty arrays over a NULL, which to the engine is a detached buffer. */
    if (length == 0 && is_detached(buffer))
        buffer = js_buffer_adopt(NULL, 0);
    return env_give(env, buffer ? make_view(view_type, buffer, byte_offset, length) : NULL, result);
}

napi_status napi_create_dataview(napi_env env, size_t length, napi_value arraybuffer,
                                 size_t byte_offset, napi_value *result)
{
    ENTER_JS(env);
    js_value buffer = from_napi(arraybuffer);
    REQUIRE_ARG(env, buffer && result && js_is_buffer(buffer));
    if (!fits(JS_DATA_VIEW, buffer, byte_offset, length))
        return env_throw(env, napi_pending_exception, "RangeError",
                         "ERR_NAPI_INVALID_DATAVIEW_ARGS",
                         "byte_offset + byte_length should be less than or equal to the size in "
                         "bytes of the array passed in");
    return env_give(env, make_view(JS_DATA_VIEW, buffer, byte_offset, length), result);
}

static napi_status describe_view(napi_env env, js_value value, size_t *length, void **data,
                                 napi_value *buffer, size_t *offset)
{
    js_view view;
    if (!js_open_view(value, &view))
        return env_catch(env, napi_generic_failure);
    if (length)
        *length = view.bytes.size / js_element_size(js_view_type_of(value));
    if (data)
        *data = view.bytes.data;
    if (offset)
        *offset = view.offset;
    return env_give(env, view.buffer, buffer);
}

napi_status napi_get_typedarray_info(napi_env env, napi_value typedarray,
                                     napi_typedarray_type *type, size_t *length, void **data,
                                     napi_value *arraybuffer, size_t *byte_offset)
{
    ENTER(env);
    js_value array = from_napi(typedarray);
    REQUIRE_ARG(env, array && is_typed_array(array));
    js_view_type view_type = js_view_type_of(array);
    for (size_t i = 0; type && i < G_N_ELEMENTS(typed_arrays); i++)
        if (typed_arrays[i].type == view_type)
            *type = (napi_typedarray_type)i;
    return describe_view(env, array, length, data, arraybuffer, byte_offset);
}

napi_status napi_get_dataview_info(napi_env env, napi_value dataview, size_t *bytelength,
                                   void **data, napi_value *arraybuffer, size_t *byte_offset)
{
    ENTER(env);
    REQUIRE_ARG(env, dataview && is_data_view(from_napi(dataview)));
    return describe_view(env, from_napi(dataview), bytelength, data, arraybuffer, byte_offset);
}
