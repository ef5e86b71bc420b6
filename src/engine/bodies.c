/*
 * The engine knows some built-ins by their identity, and a program may hold a copy of any. To
 * change what one does, and not which object it is, two functions exchange their scope and their
 * code.
 */
#include "contexts.h"
#include "internals.h"

typedef struct {
    void *scope, *code;
} body;

typedef struct {
    uint64_t header, properties;
    body body;
} function_cell;

/* The collector looks again at an object that it has marked only if a property is written. */
static bool touch(js_value function)
{
    JSStringRef key = JSStringCreateWithUTF8CString("touched");
    JSObjectSetProperty(engine.context, (JSObjectRef)function, key, function, 0, NULL);
    bool is_gone = JSObjectDeleteProperty(engine.context, (JSObjectRef)function, key, NULL);
    JSStringRelease(key);
    return is_gone;
}

js_value js_exchange_bodies(js_value built_in, js_value other)
{
    if (!js_is_function(built_in) || js_cell_type(built_in) != js_cell_type(other))
        return js_throw_error("TypeError", "Only plain functions can exchange their bodies");
    function_cell *first = (function_cell *)built_in, *second = (function_cell *)other;
    /* A built-in's scope is its global object, which shows that the layout is as above. */
    JSGlobalContextRef realm = JSObjectGetGlobalContext((JSObjectRef)built_in);
    if (first->body.scope != realm)
        return js_throw_error("Error", "This JavaScriptCore lays out functions in an unknown way");

    /* On the stack, they are safe from the collector until both functions have been touched. */
    volatile body bodies[] = {first->body, second->body};
    first->body = bodies[1];
    second->body = bodies[0];
    bool is_done = touch(built_in) && touch(other);
    bodies[0] = bodies[1];
    return is_done ? js_undefined() : js_throw_error("Error", "A function cannot be changed");
}
