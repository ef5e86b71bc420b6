/* Typed arrays and ArrayBuffers. */
#include "internals.h"

#include <stdlib.h>
#include <string.h>

#define MAX_BUFFER_SIZE (UINT64_C(1) << 32)

/* Stands in for the NULL of an empty or detached buffer, which memcpy may not be given. */
static uint8_t nothing[1];

static js_bytes bytes_at(uint8_t *data, size_t offset, size_t size)
{
    return data ? (js_bytes){data + offset, size} : (js_bytes){nothing, 0};
}

js_bytes js_pin_bytes(js_value value)
{
    JSContextRef context = engine.context;
    JSObjectRef object = (JSObjectRef)value;
    if (internals_is_view(value))
        return bytes_at(JSObjectGetTypedArrayBytesPtr(context, object, NULL),
                        JSObjectGetTypedArrayByteOffset(context, object, NULL),
                        JSObjectGetTypedArrayByteLength(context, object, NULL));
    if (js_is_object(value) &&
        JSValueGetTypedArrayType(context, value, NULL) == kJSTypedArrayTypeArrayBuffer)
        return bytes_at(JSObjectGetArrayBufferBytesPtr(context, object, NULL), 0,
                        JSObjectGetArrayBufferByteLength(context, object, NULL));
    return bytes_at(NULL, 0, 0);
}

js_bytes js_bytes_of(js_value value)
{
    js_bytes bytes;
    if (internals_view_bytes(value, &bytes))
        return bytes_at(bytes.data, 0, bytes.size);
    return js_pin_bytes(value);
}

js_value js_buffer_over(void *data, size_t size, void (*release)(void *data, void *context),
                        void *context)
{
    if (size > MAX_BUFFER_SIZE) {
        if (release)
            release(data, context);
        return js_throw_error("RangeError", "Cannot create a buffer larger than 4 GiB");
    }
    js_value thrown = NULL;
    js_value buffer = JSObjectMakeArrayBufferWithBytesNoCopy(engine.context, data, size, release,
                                                             context, &thrown);
    return result_or_throw(buffer, thrown);
}

static void free_data(void *data, void *context)
{
    (void)context;
    free(data);
}

js_value js_buffer_adopt(void *data, size_t size)
{
    /* The engine takes a NULL for a detached buffer. */
    return data ? js_buffer_over(data, size, free_data, NULL)
                : js_buffer_over(nothing, 0, NULL, NULL);
}

js_value js_buffer_copy(const void *data, size_t size)
{
    if (size == 0)
        return js_buffer_adopt(NULL, 0);
    void *copy = malloc(size);
    if (!copy)
        return js_throw_out_of_memory();
    return js_buffer_adopt(memcpy(copy, data, size), size);
}
