#include "scope.h"

#include "record/watch.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_HANDLER_FAILED = 7 };

static _Thread_local struct {
    int depth;
    bool owes_drain;
    scope_flags flags;
    js_value hooks[HOOK_COUNT];
} scope;

void scope_set_hook(scope_hook hook, js_value function)
{
    js_release(scope.hooks[hook]);
    scope.hooks[hook] = js_hold(function);
}

js_value scope_get_hook(scope_hook hook)
{
    return scope.hooks[hook];
}

scope_flags *scope_get_flags(void)
{
    return &scope.flags;
}

static bool run_stage(watch_stage stage, scope_hook hook)
{
    watch_enter_stage(stage);
    return js_call(scope.hooks[hook], JS_NO_ARGS);
}

static bool drain(void)
{
    scope.flags.running = RUNNING_CALLBACK;
    for (;;) {
        if (scope.flags.has_ticks && !run_stage(STAGE_TICKS, HOOK_RUN_TICKS))
            return false;
        watch_enter_stage(STAGE_MICROTASKS);
        scope.flags.running = RUNNING_MICROTASKS;
        js_run_microtasks();
        scope.flags.running = RUNNING_CALLBACK;
        if (scope.flags.has_ticks)
            continue;
        if (!scope.flags.has_rejections)
            return true;
        if (!run_stage(STAGE_REJECTIONS, HOOK_REPORT_REJECTIONS))
            return false;
    }
}

bool scope_drain(void)
{
    bool is_drained = drain();
    watch_enter_stage(STAGE_CALLBACK);
    return is_drained;
}

/* For when lib/ itself cannot report: it failed to load, or its reporting threw. */
static void die_of(js_value exception)
{
    if (js_is_halted())
        return;
    js_value text = js_call(js_get(js_global(), "String"), JS_ARGS(exception));
    js_value stack = js_is_object(exception) ? js_get(exception, "stack") : js_undefined();
    char *message = text ? js_to_c_string(text, NULL) : NULL;
    char *frames = stack ? js_to_c_string(stack, NULL) : NULL;
    fprintf(stderr, "rondo: cannot report an uncaught error: %s\n%s\n", message ? message : "",
            frames ? frames : "");
    free(message);
    free(frames);
    runtime_stop(EXIT_HANDLER_FAILED);
}

void scope_report_uncaught(void)
{
    js_value exception = js_take_exception();
    if (!scope.hooks[HOOK_UNCAUGHT])
        die_of(exception);
    else if (!js_call(scope.hooks[HOOK_UNCAUGHT], JS_ARGS(exception)))
        die_of(js_take_exception());
    cause_leave();
}

void scope_open(void)
{
    scope.depth++;
}

bool scope_close(bool threw)
{
    bool is_clean = scope.depth > 1 || threw || scope_drain();
    if (!is_clean)
        scope_report_uncaught();
    if (--scope.depth == 0)
        scope.owes_drain = threw || !is_clean;
    return is_clean;
}

bool scope_owes_drain(void)
{
    return scope.owes_drain;
}

js_value runtime_callback_for(cause source, js_value function, js_value receiver, js_args args)
{
    scope_open();
    cause_enter(source);
    js_value result = js_call_method(function, receiver, args);
    if (result)
        cause_leave();
    else
        scope_report_uncaught();
    scope_close(!result);
    return result;
}

js_value runtime_callback(js_value function, js_args args)
{
    return runtime_callback_for(NO_CAUSE, function, js_undefined(), args);
}
