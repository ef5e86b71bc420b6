/* Promises. A napi_deferred is a held array of the two functions that settle one. */
#include "engine/reflection.h"
#include "env.h"

enum { RESOLVE, REJECT, SETTLER_COUNT };

napi_status napi_create_promise(napi_env env, napi_deferred *deferred, napi_value *promise)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, deferred && promise);
    js_value settlers[SETTLER_COUNT];
    REQUIRE_OK(env_give(env, js_promise(&settlers[RESOLVE], &settlers[REJECT]), promise));
    js_value pair = js_hold(js_array(settlers, SETTLER_COUNT));
    *deferred = (napi_deferred)pair;
    return env_give(env, pair, NULL);
}

static napi_status settle(napi_env env, napi_deferred deferred, uint32_t how, napi_value value)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, deferred && value);
    js_value settler = js_get_index((js_value)deferred, how);
    js_release((js_value)deferred);
    return env_give(env, js_call(settler, JS_ARGS(from_napi(value))), NULL);
}

napi_status napi_resolve_deferred(napi_env env, napi_deferred deferred, napi_value resolution)
{
    return settle(env, deferred, RESOLVE, resolution);
}

napi_status napi_reject_deferred(napi_env env, napi_deferred deferred, napi_value rejection)
{
    return settle(env, deferred, REJECT, rejection);
}

static bool has_promise_state(js_value value)
{
    js_promise_details details;
    return js_inspect_promise(value, &details);
}

napi_status napi_is_promise(napi_env env, napi_value value, bool *is_promise)
{
    return env_test(env, value, has_promise_state, is_promise);
}
