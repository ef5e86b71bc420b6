/* Errors, the pending exception, and the status of the last call. */
#include "engine/reflection.h"
#include "env.h"
#include "operations.h"

/* Addons put these in their own errors, so programs see them, and they are Node's. */
static const char *const status_texts[] = {
    [napi_invalid_arg] = "Invalid argument",
    [napi_object_expected] = "An object was expected",
    [napi_string_expected] = "A string was expected",
    [napi_name_expected] = "A string or symbol was expected",
    [napi_function_expected] = "A function was expected",
    [napi_number_expected] = "A number was expected",
    [napi_boolean_expected] = "A boolean was expected",
    [napi_array_expected] = "An array was expected",
    [napi_generic_failure] = "Unknown failure",
    [napi_pending_exception] = "An exception is pending",
    [napi_cancelled] = "The async work item was cancelled",
    [napi_escape_called_twice] = "napi_escape_handle already called on scope",
    [napi_handle_scope_mismatch] = "Invalid handle scope usage",
    [napi_callback_scope_mismatch] = "Invalid callback scope usage",
    [napi_queue_full] = "Thread-safe function queue is full",
    [napi_closing] = "Thread-safe function handle is closing",
    [napi_bigint_expected] = "A bigint was expected",
    [napi_date_expected] = "A date was expected",
    [napi_arraybuffer_expected] = "An arraybuffer was expected",
    [napi_detachable_arraybuffer_expected] = "A detachable arraybuffer was expected",
    [napi_would_deadlock] = "Main thread would deadlock",
    [napi_no_external_buffers_allowed] = "External buffers are not allowed",
    [napi_cannot_run_js] = "Cannot run JavaScript",
};

napi_status napi_get_last_error_info(node_api_basic_env env,
                                     const napi_extended_error_info **result)
{
    ENTER_BASIC(env);
    REQUIRE_ARG(env, result);
    env->last_error.error_message = status_texts[env->last_error.error_code];
    *result = &env->last_error;
    return napi_ok;
}

/* ---- Making errors ---- */

/* `code` is undefined for none. */
static js_value make_error(js_value type, js_value code, js_value message)
{
    js_value error = code && message ? js_construct(type, JS_ARGS(message)) : NULL;
    return error && (js_is_undefined(code) || js_set(error, "code", code)) ? error : NULL;
}

static napi_status create_error(napi_env env, js_value type, napi_value code, napi_value message,
                                napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, message && result);
    REQUIRE(env, js_is_string(from_napi(message)) && (!code || js_is_string(from_napi(code))),
            napi_string_expected);
    return env_give(
        env, make_error(type, code ? from_napi(code) : js_undefined(), from_napi(message)), result);
}

napi_status napi_create_error(napi_env env, napi_value code, napi_value msg, napi_value *result)
{
    return create_error(env, operations.Error, code, msg, result);
}

napi_status napi_create_type_error(napi_env env, napi_value code, napi_value msg,
                                   napi_value *result)
{
    return create_error(env, operations.TypeError, code, msg, result);
}

napi_status napi_create_range_error(napi_env env, napi_value code, napi_value msg,
                                    napi_value *result)
{
    return create_error(env, operations.RangeError, code, msg, result);
}

napi_status node_api_create_syntax_error(napi_env env, napi_value code, napi_value msg,
                                         napi_value *result)
{
    return create_error(env, operations.SyntaxError, code, msg, result);
}

static bool is_error(js_value value)
{
    return js_cell_type(value) == js_cell_type(operations.sampleError);
}

napi_status napi_is_error(napi_env env, napi_value value, bool *result)
{
    return env_test(env, value, is_error, result);
}

/* ---- Throwing ---- */

napi_status napi_throw(napi_env env, napi_value error)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, error);
    env->exception = js_hold(from_napi(error));
    return env_status(env, napi_ok);
}

static napi_status throw_new(napi_env env, js_value type, const char *code, const char *message)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, message);
    js_throw(make_error(type, code ? js_string(code) : js_undefined(), js_string(message)));
    return env_catch(env, napi_ok);
}

napi_status napi_throw_error(napi_env env, const char *code, const char *msg)
{
    return throw_new(env, operations.Error, code, msg);
}

napi_status napi_throw_type_error(napi_env env, const char *code, const char *msg)
{
    return throw_new(env, operations.TypeError, code, msg);
}

napi_status napi_throw_range_error(napi_env env, const char *code, const char *msg)
{
    return throw_new(env, operations.RangeError, code, msg);
}

napi_status node_api_throw_syntax_error(napi_env env, const char *code, const char *msg)
{
    return throw_new(env, operations.SyntaxError, code, msg);
}

napi_status napi_is_exception_pending(napi_env env, bool *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result);
    *result = env->exception != NULL;
    return env_status(env, napi_ok);
}

napi_status napi_get_and_clear_last_exception(napi_env env, napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result);
    js_value exception = g_steal_pointer(&env->exception);
    js_release(exception);
    return env_give(env, exception ? exception : js_undefined(), result);
}
