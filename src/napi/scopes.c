/* Handle scopes. A scope's handle is the height of the stack of values as it opened, plus one. */
#include "env.h"

static void *open_scope(napi_env env)
{
    env->open_handle_scopes++;
    return GSIZE_TO_POINTER(js_roots_height() + 1);
}

static size_t height_of(const void *scope)
{
    return GPOINTER_TO_SIZE(scope) - 1;
}

static napi_status close_scope(napi_env env, const void *scope)
{
    ENTER(env);
    REQUIRE_ARG(env, scope);
    REQUIRE(env, env->open_handle_scopes > 0, napi_handle_scope_mismatch);
    env->open_handle_scopes--;
    js_roots_cut(height_of(scope));
    return env_status(env, napi_ok);
}

napi_status napi_open_handle_scope(napi_env env, napi_handle_scope *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result);
    *result = open_scope(env);
    return env_status(env, napi_ok);
}

napi_status napi_close_handle_scope(napi_env env, napi_handle_scope scope)
{
    return close_scope(env, scope);
}

/* The place below the scope is the outer scope's, and holds undefined until a value escapes. */
napi_status napi_open_escapable_handle_scope(napi_env env, napi_escapable_handle_scope *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result);
    if (!js_roots_push(js_undefined()))
        return env_catch(env, napi_generic_failure);
    *result = open_scope(env);
    return env_status(env, napi_ok);
}

napi_status napi_close_escapable_handle_scope(napi_env env, napi_escapable_handle_scope scope)
{
    return close_scope(env, scope);
}

napi_status napi_escape_handle(napi_env env, napi_escapable_handle_scope scope, napi_value escapee,
                               napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, scope && escapee && result);
    size_t place = height_of(scope) - 1;
    REQUIRE(env, place < js_roots_height(), napi_handle_scope_mismatch);
    REQUIRE(env, js_is_undefined(js_roots_at(place)), napi_escape_called_twice);
    js_roots_replace(place, js_is_undefined(from_napi(escapee)) ? js_null() : from_napi(escapee));
    *result = escapee;
    return env_status(env, napi_ok);
}
