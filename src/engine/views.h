/* ArrayBuffers and their views, for C code that keeps pointers into them. Nothing here pins one. */
#ifndef RONDO_ENGINE_VIEWS_H
#define RONDO_ENGINE_VIEWS_H

#include "engine.h"

/* In the engine's order. */
typedef enum {
    JS_INT8,
    JS_UINT8,
    JS_UINT8_CLAMPED,
    JS_INT16,
    JS_UINT16,
    JS_INT32,
    JS_UINT32,
    JS_FLOAT16,
    JS_FLOAT32,
    JS_FLOAT64,
    JS_BIGINT64,
    JS_BIGUINT64,
    JS_DATA_VIEW,
    JS_NOT_A_VIEW
} js_view_type;

js_view_type js_view_type_of(js_value value);
size_t js_element_size(js_view_type type);

typedef struct {
    js_value buffer;
    size_t offset;
    js_bytes bytes; /* they stay where they are until the buffer is detached or collected */
} js_view;

bool js_open_view(js_value view, js_view *opened); /* false if it threw */

/* Lets js_subview serve a subclass of Uint8Array, if the engine allows. False if it threw. */
bool js_start_subviews(js_value subclass);
/*
 * A part of an instance of that class, as another. It may always decline, by NULL with nothing
 * thrown, and the class's constructor must then be called.
 */
js_value js_subview(js_value whole, size_t start, size_t length);

bool js_is_buffer(js_value value); /* shared or not */
bool js_is_shared_buffer(js_value value);
js_bytes js_buffer_bytes(js_value buffer); /* the data is NULL if it is detached */

/* As js_buffer_over, but a SharedArrayBuffer. */
js_value js_shared_buffer_over(void *data, size_t size, void (*release)(void *data, void *context),
                               void *context);

#endif
