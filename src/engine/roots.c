#include "roots.h"

#include "internals.h"

#include <stdlib.h>

typedef struct marker {
    bool (*is_marked)(struct marker *, js_value);
    void (*mark)(struct marker *, js_value);
} marker;

enum { FIRST_CAPACITY = 256 };

typedef struct {
    js_value *values;
    size_t height, capacity;
} root_stack;

static _Thread_local root_stack roots;

/* This may run on the collector's thread, but only while the engine's own is stopped. */
static void mark_roots(marker *collector, void *data)
{
    const root_stack *stack = data;
    for (size_t i = 0; i < stack->height; i++)
        if (js_cell_type(stack->values[i]) >= 0)
            collector->mark(collector, stack->values[i]);
}

static void free_roots(void *data)
{
    root_stack *stack = data;
    free(stack->values);
    *stack = (root_stack){0};
}

static bool grow(void)
{
    /* A held box is finalized as its engine stops. */
    static const js_box_class owner = {.name = "roots", .finalize = free_roots};
    bool is_first = !roots.values;
    size_t capacity = is_first ? FIRST_CAPACITY : roots.capacity * 2;
    js_value *values = reallocarray(roots.values, capacity, sizeof *values);
    if (!values)
        return js_throw_out_of_memory();
    roots.values = values;
    roots.capacity = capacity;
    if (!is_first)
        return true;
    JSContextGroupAddMarkingConstraint(engine.vm, mark_roots, &roots);
    return js_hold(js_box(&owner, &roots));
}

bool js_roots_push(js_value value)
{
    if (roots.height == roots.capacity && !grow())
        return false;
    roots.values[roots.height++] = value;
    return true;
}

size_t js_roots_height(void)
{
    return roots.height;
}

js_value js_roots_at(size_t index)
{
    return roots.values[index];
}

void js_roots_replace(size_t index, js_value value)
{
    roots.values[index] = value;
}

void js_roots_cut(size_t height)
{
    if (height < roots.height)
        roots.height = height;
}

js_weak js_weak_make(js_value object_or_symbol)
{
    return JSWeakCreate(engine.vm, object_or_symbol);
}

js_value js_weak_get(js_weak weak)
{
    return JSWeakGetObject(weak);
}

void js_weak_free(js_weak weak)
{
    JSWeakRelease(engine.vm, weak);
}
