/*
 * A limit on the live heap, which the engine lacks. As in V8, ArrayBuffers are no part of it. Most
 * collections leave old garbage behind, so a heap that is over the limit after one is only suspect.
 * The watchdog of halting.c then interrupts the program, at a point where a full collection can
 * settle the matter.
 */
#include "internals.h"

static bool is_over_limit(void)
{
    js_heap_sizes sizes;
    return js_measure_heap(&sizes) && sizes.used - sizes.external > engine.heap_limit.size;
}

static void after_collection(JSContextGroupRef vm, void *data)
{
    (void)vm;
    (void)data;
    if (!engine.heap_limit.size || engine.heap_limit.is_suspect || !is_over_limit())
        return;
    engine.heap_limit.is_suspect = true;
    halting_update();
}

bool js_limit_heap(size_t size, void (*on_reached)(void))
{
    /* The first measurement allocates, which nothing may do as a collection ends. */
    if (!js_measure_heap(&(js_heap_sizes){0}))
        return false;
    engine.heap_limit.size = size;
    engine.heap_limit.on_reached = on_reached;
    JSContextGroupAddHeapFinalizer(engine.vm, after_collection, NULL);
    return true;
}

size_t js_heap_limit(void)
{
    return engine.heap_limit.size;
}

void heap_limit_settle(void)
{
    js_collect_garbage();
    engine.heap_limit.is_suspect = false;
    if (is_over_limit())
        engine.heap_limit.on_reached();
}
