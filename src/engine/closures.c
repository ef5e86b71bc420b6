#include "closures.h"

#include "internals.h"
#include "reflection.h"

/* The global object's cell type, then those of the five other kinds of scope. */
enum { SCOPE_TYPES = 6 };

static _Thread_local int first_scope_type;

static void free_closure(js_attachment *attachment)
{
    js_closure *closure = (js_closure *)attachment;
    closure->free(closure);
}

static const js_attachment_kind closure_kind = {free_closure};

js_value js_closure_function(js_value name, js_closure *closure)
{
    if (!first_scope_type)
        first_scope_type = js_cell_type(JSObjectGetProxyTarget((JSObjectRef)js_global()));
    js_value function = name ? internals_make_closure(js_text_of(name)) : NULL;
    if (function && js_attach(function, &closure->attachment, &closure_kind))
        return function;
    closure->free(closure);
    return NULL;
}

static js_value call(js_value function, const js_invocation *invocation)
{
    js_closure *closure = (js_closure *)js_attachment_of(function, &closure_kind);
    return closure->call(closure, invocation);
}

/* For a plain `f()`, the engine passes the scope that holds `f`, which no program may see. */
static js_value sloppy_receiver(js_value given)
{
    int type = js_cell_type(given);
    bool is_scope = type >= first_scope_type && type < first_scope_type + SCOPE_TYPES;
    if (is_scope || js_is_undefined(given) || given == js_null())
        return js_global();
    return js_coerce_to_object(given);
}

js_value closures_call(js_value function, js_value receiver, js_args args)
{
    js_invocation invocation = {args, sloppy_receiver(receiver), NULL};
    return invocation.receiver ? call(function, &invocation) : NULL;
}

js_value closures_construct(js_value function, js_value new_target, js_args args)
{
    js_value prototype = js_get_key(new_target, js_key("prototype"));
    if (!prototype)
        return NULL;
    js_value made = js_is_object(prototype) ? js_object_with_prototype(prototype) : js_object();
    js_value result = call(function, &(js_invocation){args, made, new_target});
    return !result || js_is_object(result) ? result : made;
}
