/*
 * Makes the job that calls a thenable's `then` remember who queued it. In every version that job
 * starts with the thenable and its `then`, so a note and a function that reads it take their
 * places. An example shows which kind of job it is.
 */
#include "thenable_jobs.h"

#include "contexts.h"
#include "job_queues.h"

static _Thread_local struct {
    GHashTable *kinds; /* by context, which keeps a function alive */
    js_value state, run;
    bool expects_example;
} thenables;

static bool is_example(const js_value *arguments)
{
    return arguments[0] && js_is_object(arguments[0]) &&
           js_get(arguments[0], "then") == arguments[1];
}

bool thenable_jobs_divert(JSContextRef context, const void *kind, js_value *arguments)
{
    if (!thenables.kinds)
        return true;
    if (thenables.expects_example) {
        if (is_example(arguments))
            g_hash_table_insert(thenables.kinds, (void *)context, (void *)kind);
        return false;
    }
    void *known;
    if (!g_hash_table_lookup_extended(thenables.kinds, context, NULL, &known) || kind != known)
        return true;
    js_value parts[] = {js_get(thenables.state, "current"), arguments[0], arguments[1]};
    js_value note = parts[0] ? js_array(parts, G_N_ELEMENTS(parts)) : NULL;
    if (note) {
        arguments[0] = note;
        arguments[1] = thenables.run;
    }
    return true;
}

/* Every job passes here on JavaScriptCore 2.48, which has no hook for them. */
void jsc_queue_job_2_48(JSContextRef context, js_value function, js_value first, js_value second,
                        js_value third, js_value fourth)
{
    js_value arguments[] = {first, second};
    if (thenable_jobs_divert(context, function, arguments))
        ORIGINAL(jsc_queue_job_2_48)(context, function, arguments[0], arguments[1], third, fourth);
}

js_value js_divert_thenables_in(js_value global, js_value queue_example, js_value state,
                                js_value run)
{
    JSGlobalContextRef context = global == js_global() ? engine.context : contexts_find(global);
    if (!context)
        return NULL;
    if (!thenables.kinds) {
        static GPrivate until_thread_ends = G_PRIVATE_INIT((GDestroyNotify)g_hash_table_unref);
        thenables.kinds = g_hash_table_new(NULL, NULL);
        g_private_set(&until_thread_ends, thenables.kinds);
        JSValueProtect(engine.context, thenables.state = state);
        JSValueProtect(engine.context, thenables.run = run);
    }
    job_queues_watch(context);
    thenables.expects_example = true;
    js_value result = js_call(queue_example, (js_args){0});
    thenables.expects_example = false;
    return result;
}
