/*
 * Tells of garbage collections. The heap keeps how long the last one of each kind took, so the kind
 * that has just ended is the one whose time has changed.
 */
#include "collections.h"

#include "internals.h"

static _Thread_local struct {
    js_collection_listener *listener;
    void *heap;
    double full_seconds;
} watch;

static void after_collection(JSContextGroupRef vm, void *data)
{
    (void)vm;
    (void)data;
    double full_seconds = jsc_last_full_length(NULL, watch.heap);
    bool is_full = full_seconds != watch.full_seconds;
    watch.full_seconds = full_seconds;
    if (watch.listener)
        watch.listener(is_full,
                       1e3 * (is_full ? full_seconds : jsc_last_eden_length(NULL, watch.heap)));
}

bool js_watch_collections(js_collection_listener *listener)
{
    if (!watch.heap) {
        if (unofficial_missing(FEATURE_COLLECTION_TIMES) || !(watch.heap = vm_members_heap()))
            return false;
        watch.full_seconds = jsc_last_full_length(NULL, watch.heap);
        JSContextGroupAddHeapFinalizer(engine.vm, after_collection, NULL);
    }
    watch.listener = listener;
    return true;
}

static void run_chore(JSContextGroupRef vm, void *chore)
{
    (void)vm;
    ((void (*)(void))chore)();
}

void js_after_each_collection(void (*chore)(void))
{
    JSContextGroupAddHeapFinalizer(engine.vm, run_chore, (void *)chore);
}
