/*
 * A loop handle that belongs to a JavaScript object, its owner (see lib/internal/handle.js). The
 * owner knows it by a box, and is kept alive until it has been closed.
 */
#ifndef RONDO_BINDING_HANDLE_H
#define RONDO_BINDING_HANDLE_H

#include "runtime/runtime.h"

#include <glib.h>

typedef struct owned_handle owned_handle;

typedef struct {
    size_t size; /* of the binding's struct, whose first member is an owned_handle */
    /* May be NULL. Frees what the struct points to, once the handle is closed. */
    void (*release)(owned_handle *owned);
} owned_handle_kind;

struct owned_handle {
    const owned_handle_kind *kind;
    rondo_handle *handle;
    js_value owner, box, on_close;
    cause cause;
    /* May be NULL. Makes other threads let go of the handle. */
    void (*before_close)(owned_handle *owned);
    GList link;
};

/* A zeroed struct of that kind, or NULL if it threw. Initialise its loop handle, then adopt that.
 */
void *owned_handle_new(const owned_handle_kind *kind, js_value owner);
/* Returns the box. The handle's `data` is the struct from here on. */
js_value owned_handle_adopt(owned_handle *owned, rondo_handle *handle, const char *name);
/* In place of adopting, if the loop handle could not be initialised. */
void owned_handle_discard(owned_handle *owned);

/* Calls a method of the owner, in a callback scope and in the context of the handle's making. */
js_value owned_handle_callback(const owned_handle *owned, js_value function, js_args args);

/* Does nothing if it is closing already. */
void owned_handle_close(owned_handle *owned);

/* The struct, or NULL if the box is of another kind or the handle is closing. */
void *owned_handle_of(js_value box, const owned_handle_kind *kind);

#endif
