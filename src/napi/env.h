/*
 * A Node-API environment: what one addon has in one thread. Only that thread may call these.
 *
 * A napi_value is a js_value. Those given to an addon are also on a stack that the collector reads,
 * and a handle scope is a height of that stack. An exception stays in the environment while the
 * addon runs, and goes back to the engine as it returns.
 */
#ifndef RONDO_NAPI_ENV_H
#define RONDO_NAPI_ENV_H

#include "engine/roots.h"
#include "runtime/runtime.h"

#include <glib.h>
#include <js_native_api.h>

struct napi_env__ {
    int32_t version; /* of Node-API that the addon asks for, or NAPI_VERSION_EXPERIMENTAL */
    char *file_url;
    js_value exception; /* held while pending */
    napi_extended_error_info last_error;
    size_t open_handle_scopes, open_callback_scopes;
    bool is_ending;             /* JavaScript may no longer run */
    bool is_in_basic_finalizer; /* which may not make or read values */
    /* Its references: with no finalizer to run, with one, and with one whose object is gone. */
    GQueue references, finalizers, due;
    rondo_hook due_hooks[2];
    struct {
        void *data, *hint;
        napi_finalize finalize;
    } instance;
    size_t users;
};

/* ---- Its life ---- */

/* NULL if it threw. Whoever makes one ends it before its thread's loop closes. */
napi_env env_create(int32_t version, const char *file_url);
/* Runs every finalizer that is left, then that of the instance data, and releases it. */
void env_end(napi_env env);
/* For what may outlive its end. */
napi_env env_retain(napi_env env);
void env_release(napi_env env);

/* ---- Calling into an addon ---- */

typedef struct {
    size_t height, open_handle_scopes;
} env_frame;

/* An addon's code stands between these two, which are a handle scope. */
env_frame env_enter(napi_env env);
/* False if the addon left an exception, which is now pending in the engine. */
bool env_leave(napi_env env, env_frame frame);

/*
 * The same from the loop, as runtime_callback_for: an exception is uncaught, and a drain follows.
 * `run` is called even when JavaScript can no longer run.
 */
void env_callback(napi_env env, cause source, void (*run)(napi_env env, void *data), void *data);
/* Calls a finalizer now, in that way. It may be NULL. */
void env_finalize(napi_env env, napi_finalize finalize, void *data, void *hint);

/* Ends the process, as napi_fatal_error does. `location` may be NULL. */
_Noreturn void env_abort(const char *location, const char *message);

/* ---- Writing a function of the API ---- */

static inline js_value from_napi(napi_value value)
{
    return (js_value)value;
}

/* For a value that something else keeps alive. Otherwise use env_give. */
static inline napi_value to_napi(js_value value)
{
    return (napi_value)value;
}

/* Every function returns through this, for napi_get_last_error_info. */
static inline napi_status env_status(napi_env env, napi_status status)
{
    return env->last_error.error_code = status;
}

/* After the engine has thrown: keeps its exception for the addon, and returns `status`. */
napi_status env_catch(napi_env env, napi_status status);
/* Puts a value in the open scope and in `result`, which may be NULL. A NULL value is a throw. */
napi_status env_give(napi_env env, js_value value, napi_value *result);
/* Throws an error of a type such as "RangeError", and returns `status`. `code` may be NULL. */
napi_status env_throw(napi_env env, napi_status status, const char *type, const char *code,
                      const char *message);
/* The whole of a function such as napi_is_date. */
napi_status env_test(napi_env env, napi_value value, bool (*test)(js_value), bool *result);
/* napi_ok, or why JavaScript may not run now. */
napi_status env_check_can_run(napi_env env);
_Noreturn void env_refuse_in_finalizer(void);

#define REQUIRE(env, condition, status)                                                            \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return env_status(env, status);                                                        \
    } while (0)
#define REQUIRE_ARG(env, argument) REQUIRE(env, argument, napi_invalid_arg)

/* Passes on the failure of another function, which has set the status. */
#define REQUIRE_OK(call)                                                                           \
    do {                                                                                           \
        napi_status status_of_call = (call);                                                       \
        if (status_of_call != napi_ok)                                                             \
            return status_of_call;                                                                 \
    } while (0)

/* A function begins with one of three. This is for one that takes a node_api_basic_env. */
#define ENTER_BASIC(env)                                                                           \
    do {                                                                                           \
        if (!(env))                                                                                \
            return napi_invalid_arg;                                                               \
    } while (0)

/* For one that makes or reads values. */
#define ENTER(env)                                                                                 \
    do {                                                                                           \
        ENTER_BASIC(env);                                                                          \
        if ((env)->is_in_basic_finalizer)                                                          \
            env_refuse_in_finalizer();                                                             \
    } while (0)

/* For one that may run JavaScript, and so refuses while an exception is pending. */
#define ENTER_JS(env)                                                                              \
    do {                                                                                           \
        ENTER(env);                                                                                \
        REQUIRE_OK(env_check_can_run(env));                                                        \
    } while (0)

#endif
