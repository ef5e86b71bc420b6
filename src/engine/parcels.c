/*
 * The memory of an ArrayBuffer, on its way to another engine. The public API can only lend memory,
 * and what it makes of a SharedArrayBuffer's is a plain buffer, which Atomics.wait refuses.
 */
#include "internals.h"

#include <stdlib.h>

/* Room to spare for a C++ ArrayBufferContents, which is empty when it is all zeros. */
typedef struct {
    uintptr_t words[16];
} buffer_contents;

struct js_parcel {
    buffer_contents contents;
    bool is_shared;
};

/* Too large for registers, so it is returned through memory, as a C++ Ref<> is. */
typedef struct {
    void *object;
    uintptr_t unused[3];
} reference;

typedef struct {
    size_t value;
    bool is_set;
} optional_size;

bool jsc_transfer(void *buffer, JSContextGroupRef, buffer_contents *to) __asm__(
    "_ZN3JSC11ArrayBuffer10transferToERNS_2VMERNS_19ArrayBufferContentsE");
void jsc_share(buffer_contents *from,
               buffer_contents *to) __asm__("_ZN3JSC19ArrayBufferContents9shareWithERS0_");
reference
jsc_buffer(buffer_contents *) __asm__("_ZN3JSC11ArrayBuffer6createEONS_19ArrayBufferContentsE");
reference jsc_view(void **buffer, size_t offset, optional_size length) __asm__(
    "_ZN3JSC8DataView6createEON3WTF6RefPtrINS_11ArrayBufferENS1_12RawPtrTraitsIS3_EENS1_"
    "21DefaultRefDerefTraitsIS3_EEEEmSt8optionalImE");
JSObjectRef
jsc_wrap_view(void *view, JSContextRef,
              JSContextRef) __asm__("_ZN3JSC15ArrayBufferView4wrapEPNS_14JSGlobalObjectES2_");
void jsc_delete_view(void *view) __asm__("_ZN3JSC15ArrayBufferViewdlEPS0_St19destroying_delete_t");

js_parcel *js_parcel_pack(js_value buffer)
{
    if (JSValueGetTypedArrayType(engine.context, buffer, NULL) != kJSTypedArrayTypeArrayBuffer)
        return (void *)js_throw_error("TypeError", "An ArrayBuffer is required");
    js_parcel *parcel = calloc(1, sizeof *parcel);
    if (!parcel)
        return (void *)js_throw_out_of_memory();
    parcel->is_shared = jsc_is_shared(buffer);
    if (jsc_transfer(((const buffer_cell *)buffer)->buffer, engine.vm, &parcel->contents))
        return parcel;
    free(parcel);
    return (void *)js_throw_error("TypeError", "The ArrayBuffer cannot be transferred");
}

/* The engine exports no way to wrap a buffer, but it wraps a view, and that has one. */
static js_value adopt(buffer_contents *contents)
{
    void *buffer = jsc_buffer(contents).object;
    void *view = jsc_view(&buffer, 0, (optional_size){0, true}).object;
    JSObjectRef wrapper = jsc_wrap_view(view, engine.context, engine.context);
    jsc_delete_view(view);
    *contents = (buffer_contents){0};
    return JSObjectGetTypedArrayBuffer(engine.context, wrapper, NULL);
}

js_value js_parcel_open(js_parcel *parcel)
{
    if (!parcel->is_shared)
        return adopt(&parcel->contents);
    buffer_contents share = {0};
    jsc_share(&parcel->contents, &share);
    return adopt(&share);
}

void js_parcel_free(js_parcel *parcel)
{
    /* Nor does it export a destructor, so what is left goes to the collector. */
    if (parcel->contents.words[0])
        adopt(&parcel->contents);
    free(parcel);
}
