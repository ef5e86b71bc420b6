/*
 * The memory of an ArrayBuffer, on its way to another engine. The public API can only lend memory,
 * and what it makes of a SharedArrayBuffer's is a plain buffer, which Atomics.wait refuses.
 */
#include "internals.h"

#include <stdlib.h>
#include <string.h>

/* Room to spare for a C++ ArrayBufferContents, which is empty when it is all zeros. */
enum { CONTENTS_WORDS = 16, SPARE_WORDS = 4 };
typedef struct buffer_contents {
    uintptr_t words[CONTENTS_WORDS];
} buffer_contents;

struct js_parcel {
    buffer_contents contents;
    bool is_shared;
};

js_parcel *js_parcel_pack(js_value buffer)
{
    if (JSValueGetTypedArrayType(engine.context, buffer, NULL) != kJSTypedArrayTypeArrayBuffer)
        return (void *)js_throw_error("TypeError", "An ArrayBuffer is required");
    if (!unofficial_require(FEATURE_PARCELS))
        return NULL;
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

/* ---- The self-check ---- */

static const char samples_source[] =
    "[new ArrayBuffer(5), new ArrayBuffer(5, { maxByteLength: 9 }),"
    "new SharedArrayBuffer(5)].map((b) => new Uint8Array(b, 0, 5))";

enum { PLAIN, RESIZABLE, SHARED, SAMPLE_SIZE = 5, RESIZABLE_LIMIT = 9, BUFFER_SEARCH_WORDS = 8 };

/* The cell's third word is the C++ buffer, which has the address of its bytes near its start. */
static bool cell_holds(js_value buffer, const uint8_t *bytes)
{
    const uint8_t *const *words = ((const buffer_cell *)buffer)->buffer;
    for (size_t i = 0; words && i < BUFFER_SEARCH_WORDS; i++)
        if (words[i] == bytes)
            return true;
    return false;
}

static bool contents_hold(const buffer_contents *contents, const uint8_t *bytes)
{
    static const uintptr_t zeros[SPARE_WORDS];
    return contents->words[0] == (uintptr_t)bytes &&
           memcmp(contents->words + CONTENTS_WORDS - SPARE_WORDS, zeros, sizeof zeros) == 0;
}

static bool has_number(js_value object, const char *name, int32_t expected)
{
    js_value value = js_get(object, name);
    return value && js_to_number(value) == expected;
}

/* The same bytes must arrive in the same kind of buffer, and only a shared one keeps them. */
static bool travels_whole(js_value view, unsigned kind)
{
    js_value buffer = js_get(view, "buffer");
    const uint8_t *bytes = internals_view_start(view);
    js_parcel *parcel = buffer && cell_holds(buffer, bytes) ? js_parcel_pack(buffer) : NULL;
    if (!parcel)
        return false;
    if (!contents_hold(&parcel->contents, bytes)) {
        free(parcel);
        return false;
    }
    js_value arrived = js_parcel_open(parcel);
    js_parcel_free(parcel);
    return arrived && cell_holds(arrived, bytes) && jsc_is_shared(arrived) == (kind == SHARED) &&
           has_number(arrived, "byteLength", SAMPLE_SIZE) &&
           has_number(arrived, "maxByteLength",
                      kind == RESIZABLE ? RESIZABLE_LIMIT : SAMPLE_SIZE) &&
           has_number(buffer, "byteLength", kind == SHARED ? SAMPLE_SIZE : 0);
}

bool parcels_hold(void)
{
    /* Then none is ever made. */
    if (unofficial_missing(FEATURE_PARCELS))
        return true;
    js_value samples = js_evaluate(js_string(samples_source), "check", 1);
    for (unsigned kind = PLAIN; kind <= SHARED; kind++)
        if (!samples || !travels_whole(js_get_index(samples, kind), kind))
            return false;
    return true;
}
