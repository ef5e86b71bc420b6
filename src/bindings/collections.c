/* Keeps the garbage collections that have ended until JavaScript can take them. */
#include "engine/collections.h"
#include "runtime/binding.h"
#include "runtime/runtime.h"

#include <glib.h>

typedef struct {
    bool is_full;
    double duration_ms;
    int64_t end_us;
} collection;

static _Thread_local GArray *ended;

static void keep(bool is_full, double duration_ms)
{
    collection last = {is_full, duration_ms, g_get_monotonic_time()};
    g_array_append_val(ended, last);
}

static void release(void)
{
    js_watch_collections(NULL);
    g_array_unref(g_steal_pointer(&ended));
}

static js_value watch(js_args args)
{
    if (!ended) {
        ended = g_array_new(false, false, sizeof(collection));
        runtime_at_worker_end(release);
    }
    g_array_set_size(ended, 0);
    return js_boolean(js_watch_collections(js_is_true(js_arg(args, 0)) ? keep : NULL));
}

static js_value take(js_args args)
{
    (void)args;
    js_value list = js_array(NULL, 0);
    /* Making the list can itself end a collection, which lengthens the array. */
    for (guint i = 0; list && ended && i < ended->len; i++) {
        collection each = g_array_index(ended, collection, i);
        double age_ms = (double)(g_get_monotonic_time() - each.end_us) / 1e3;
        js_value fields[] = {js_boolean(each.is_full), js_number(each.duration_ms),
                             js_number(age_ms)};
        js_value row = js_array(fields, G_N_ELEMENTS(fields));
        if (!row || !js_set_index(list, i, row))
            return NULL;
    }
    if (ended)
        g_array_set_size(ended, 0);
    return list;
}

static const binding_function functions[] = {{"watch", watch}, {"take", take}, {0}};

BINDING("collections", functions, NULL);
