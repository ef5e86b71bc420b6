#include "views.h"

#include "internals.h"

enum { SHARED = 1 };

static int first_view_type(void)
{
    static _Thread_local int first;
    while (!js_checked_layout()->element_size[first])
        first++;
    return first;
}

js_view_type js_view_type_of(js_value value)
{
    return internals_is_view(value) ? (js_view_type)(js_cell_type(value) - first_view_type())
                                    : JS_NOT_A_VIEW;
}

size_t js_element_size(js_view_type type)
{
    return js_checked_layout()->element_size[first_view_type() + type];
}

bool js_open_view(js_value view, js_view *opened)
{
    /* A small array has no buffer until one is asked for, and then its bytes move there. */
    js_value thrown = NULL;
    opened->buffer = JSObjectGetTypedArrayBuffer(engine.context, (JSObjectRef)view, &thrown);
    if (!opened->buffer)
        return thrown ? js_throw(thrown) : js_throw_out_of_memory();
    opened->offset = JSObjectGetTypedArrayByteOffset(engine.context, (JSObjectRef)view, NULL);
    if (!internals_view_bytes(view, &opened->bytes))
        opened->bytes = (js_bytes){
            internals_view_start(view),
            JSObjectGetTypedArrayByteLength(engine.context, (JSObjectRef)view, NULL),
        };
    return true;
}

bool js_is_buffer(js_value value)
{
    return js_is_object(value) &&
           JSValueGetTypedArrayType(engine.context, value, NULL) == kJSTypedArrayTypeArrayBuffer;
}

bool js_is_shared_buffer(js_value value)
{
    return js_is_buffer(value) && jsc_is_shared(value);
}

/* Asking the buffer itself would pin it, and is refused for WebAssembly's memory. */
js_bytes js_buffer_bytes(js_value buffer)
{
    js_value view = JSObjectMakeTypedArrayWithArrayBufferAndOffset(
        engine.context, kJSTypedArrayTypeUint8Array, (JSObjectRef)buffer, 0, 0, NULL);
    if (!view)
        return (js_bytes){NULL, 0};
    return (js_bytes){internals_view_start(view),
                      JSObjectGetArrayBufferByteLength(engine.context, (JSObjectRef)buffer, NULL)};
}

js_value js_shared_buffer_over(void *data, size_t size, void (*release)(void *data, void *context),
                               void *context)
{
    if (!unofficial_require(FEATURE_SHARED_LOANS))
        return NULL;
    js_value plain = js_buffer_over(data, size, release, context);
    if (!plain)
        return NULL;
    jsc_set_sharing(((const buffer_cell *)plain)->buffer, SHARED);
    /* The first object has the prototype of a plain buffer, so the memory gets a second. */
    js_parcel *parcel = js_parcel_pack(plain);
    if (!parcel)
        return NULL;
    js_value shared = js_parcel_open(parcel);
    js_parcel_free(parcel);
    return shared;
}
