#include "contexts.h"

#include "job_queues.h"
#include "sandboxes.h"

typedef struct weak_map *weak_map;

/* By number, from 1. A WeakRef would keep each until the microtasks had run. */
static _Thread_local weak_map globals;
static _Thread_local uintptr_t global_count;

static void forget_globals(weak_map map, void *data)
{
    (void)map;
    (void)data;
    globals = NULL;
    global_count = 0;
}

js_value js_list_contexts(void)
{
    js_value list = js_array(NULL, 0);
    for (uintptr_t number = 1; list && number <= global_count; number++) {
        js_value global = JSWeakObjectMapGet(engine.context, globals, (void *)number);
        if (global && !js_set_index(list, js_length(list), global))
            return NULL;
    }
    return list;
}

js_value js_context_new(bool takes_sandbox, js_value on_rejection)
{
    JSGlobalContextRef context = sandboxes_make_context(takes_sandbox);
    if (!context)
        return NULL;
    JSObjectRef global = JSContextGetGlobalObject(context);
    if (js_is_function(on_rejection)) {
        JSGlobalContextSetUnhandledRejectionCallback(context, (JSObjectRef)on_rejection, NULL);
        if (!globals)
            globals = JSWeakObjectMapCreate(engine.context, NULL, forget_globals);
        JSWeakObjectMapSet(engine.context, globals, (void *)++global_count, global);
    }
    JSGlobalContextRelease(context);
    return global;
}

/* NULL if it threw. */
JSGlobalContextRef contexts_find(js_value global)
{
    JSGlobalContextRef context =
        js_is_object(global) ? JSObjectGetGlobalContext((JSObjectRef)global) : NULL;
    if (!context)
        js_throw_error("TypeError", "A global object is required");
    return context;
}

js_value js_set_sandbox(js_value global, js_value sandbox)
{
    JSGlobalContextRef context = contexts_find(global);
    if (!context)
        return NULL;
    return sandboxes_attach(context, js_is_object(sandbox) ? sandbox : NULL)
               ? global
               : js_throw_error("TypeError", "This global object takes no sandbox");
}

js_value js_queue_jobs_in(js_value global, js_value queue)
{
    JSGlobalContextRef context = contexts_find(global);
    return context ? js_boolean(job_queues_attach(context, queue)) : NULL;
}

js_value js_evaluate_in(js_value global, js_value source, const char *url, int first_line)
{
    JSContextRef context = contexts_find(global);
    return context ? engine_evaluate(context, source, url, first_line) : NULL;
}

js_value js_forbid_eval_in(js_value global)
{
    JSGlobalContextRef context = contexts_find(global);
    if (!context)
        return NULL;
    JSStringRef message =
        JSStringCreateWithUTF8CString("Code generation from strings disallowed for this context");
    JSGlobalContextSetEvalEnabled(context, false, message);
    JSStringRelease(message);
    return global;
}
