/* Calls in both directions, and the exceptions that cross with them. */
#include "internals.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    NATIVE_SLOT_BITS = 11,
    NATIVE_SLOTS = 1 << NATIVE_SLOT_BITS,
    MAX_NATIVES = NATIVE_SLOTS / 2
};

typedef struct {
    js_value function;
    js_native *native;
} native_slot;

/* Open addressing, never resized: every call from JavaScript looks here. */
static _Thread_local native_slot *natives;
static _Thread_local size_t native_count;

static native_slot *slot_of(js_value function)
{
    size_t index = (uintptr_t)function * UINT64_C(0x9e3779b97f4a7c15) >> (64 - NATIVE_SLOT_BITS);
    while (natives[index].function != function && natives[index].function)
        index = (index + 1) % NATIVE_SLOTS;
    return &natives[index];
}

js_native *natives_find(js_value function)
{
    return slot_of(function)->native;
}

void natives_stop(void)
{
    free(natives);
    natives = NULL;
    native_count = 0;
}

js_value js_function(const char *name, js_native *native)
{
    if (!natives && !(natives = calloc(NATIVE_SLOTS, sizeof *natives)))
        return js_throw_out_of_memory();
    if (native_count == MAX_NATIVES)
        return js_throw_error("RangeError", "No room for the native function %s", name);
    js_value function = js_hold(internals_make_function(name));
    *slot_of(function) = (native_slot){function, native};
    native_count++;
    return function;
}

js_value js_call_method(js_value function, js_value receiver, js_args args)
{
    for (size_t i = 0; i < args.count; i++)
        if (!args.values[i])
            return NULL;
    if (!function || engine_is_halted())
        return NULL;
    js_value thrown = NULL;
    js_value result = NULL;
    if (js_is_object(function))
        result = JSObjectCallAsFunction(engine.context, (JSObjectRef)function,
                                        js_is_object(receiver) ? (JSObjectRef)receiver : NULL,
                                        args.count, args.values, &thrown);
    if (!result && !thrown)
        return js_throw_error("TypeError", "A function is required");
    return result_or_throw(result, thrown);
}

js_value js_call(js_value function, js_args args)
{
    return js_call_method(function, js_undefined(), args);
}

static void (*whole_run)(void);

static js_value run_inside(js_args args)
{
    (void)args;
    whole_run();
    return js_undefined();
}

void js_run_in_one_entry(void (*run)(void))
{
    js_value entry = js_function("", run_inside);
    whole_run = run;
    if (entry)
        js_call(entry, JS_NO_ARGS);
    else
        run();
}

js_value js_throw(js_value exception)
{
    if (exception) {
        js_release(engine.exception);
        engine.exception = js_hold(exception);
    }
    return NULL;
}

js_value js_throw_error(const char *type, const char *format, ...)
{
    char text[1024];
    va_list list;
    va_start(list, format);
    vsnprintf(text, sizeof text, format, list);
    va_end(list);

    js_value message = js_string(text);
    js_value constructor = message ? js_get(js_global(), type) : NULL;
    if (!constructor)
        return NULL;
    js_value error = NULL, thrown = NULL;
    if (js_is_object(constructor))
        error = JSObjectCallAsConstructor(engine.context, (JSObjectRef)constructor, 1, &message,
                                          &thrown);
    return js_throw(error ? error : thrown ? thrown : message);
}

js_value js_throw_out_of_memory(void)
{
    return js_throw_error("RangeError", "Out of memory");
}

js_value js_take_exception(void)
{
    js_value exception = engine.exception;
    js_release(exception);
    engine.exception = NULL;
    return exception ? exception : js_undefined();
}
