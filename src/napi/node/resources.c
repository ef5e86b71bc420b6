/*
 * Async contexts and callback scopes. With no libuv loop to call it, an addon's code only ever runs
 * inside one of rondo's callbacks. So these change the context, and leave the drain to that one.
 */
#include "host.h"

#include <stdlib.h>

struct napi_async_context__ {
    resource resource;
};

struct napi_callback_scope__ {
    js_value entered; /* held; what lib/ needs to go back */
};

napi_status resource_begin(napi_env env, napi_value object, napi_value name, resource *begun)
{
    REQUIRE_ARG(env, name);
    if (object && !js_is_object(from_napi(object)))
        REQUIRE_OK(napi_coerce_to_object(env, object, &object));
    if (!js_is_string(from_napi(name)))
        REQUIRE_OK(napi_coerce_to_string(env, name, &name));
    if (!(begun->name = js_to_c_string(from_napi(name), NULL)))
        return env_catch(env, napi_generic_failure);
    begun->cause = cause_begin(begun->name, from_napi(object));
    return env_status(env, napi_ok);
}

void resource_end(resource *ended)
{
    cause_end(&ended->cause);
    g_clear_pointer(&ended->name, free);
}

napi_status napi_async_init(napi_env env, napi_value object, napi_value name,
                            napi_async_context *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result);
    struct napi_async_context__ context;
    REQUIRE_OK(resource_begin(env, object, name, &context.resource));
    *result = g_memdup2(&context, sizeof context);
    return napi_ok;
}

napi_status napi_async_destroy(napi_env env, napi_async_context context)
{
    ENTER(env);
    REQUIRE_ARG(env, context);
    resource_end(&context->resource);
    g_free(context);
    return env_status(env, napi_ok);
}

/* These fail only if the stack is full or the engine halted, which the addon soon meets too. */
static js_value enter(napi_async_context context)
{
    js_value entered = context ? context->resource.cause.value : NULL;
    js_value outer = host_call("enter", JS_ARGS(entered ? entered : js_undefined()));
    if (!outer)
        js_take_exception();
    return outer ? outer : js_undefined();
}

static void leave(js_value entered)
{
    if (!js_is_undefined(entered) && !host_call("leave", JS_ARGS(entered)))
        js_take_exception();
}

napi_status napi_make_callback(napi_env env, napi_async_context context, napi_value receiver,
                               napi_value function, size_t count, const napi_value *args,
                               napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, receiver && function && (args || count == 0));
    if (!js_is_object(from_napi(receiver)))
        REQUIRE_OK(napi_coerce_to_object(env, receiver, &receiver));
    REQUIRE_ARG(env, js_is_function(from_napi(function)));
    js_value entered = enter(context);
    napi_status status = napi_call_function(env, receiver, function, count, args, result);
    leave(entered);
    return env_status(env, status);
}

napi_status napi_open_callback_scope(napi_env env, napi_value unused, napi_async_context context,
                                     napi_callback_scope *result)
{
    (void)unused;
    ENTER(env);
    REQUIRE_ARG(env, result);
    *result = g_new(struct napi_callback_scope__, 1);
    (*result)->entered = js_hold(enter(context));
    env->open_callback_scopes++;
    return env_status(env, napi_ok);
}

napi_status napi_close_callback_scope(napi_env env, napi_callback_scope scope)
{
    ENTER(env);
    REQUIRE_ARG(env, scope);
    REQUIRE(env, env->open_callback_scopes > 0, napi_callback_scope_mismatch);
    env->open_callback_scopes--;
    leave(scope->entered);
    js_release(scope->entered);
    g_free(scope);
    return env_status(env, napi_ok);
}
