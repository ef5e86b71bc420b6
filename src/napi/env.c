#include "env.h"

#include "operations.h"
#include "references.h"
#include "runtime/output.h"
#include "runtime/scope.h"

#include <stdio.h>
#include <stdlib.h>

enum { CANNOT_RUN_JS_FROM_VERSION = 10 };

/* ---- Its life ---- */

napi_env env_create(int32_t version, const char *file_url)
{
    if (!operations_load())
        return NULL;
    napi_env env = malloc(sizeof *env);
    if (!env)
        return (void *)js_throw_out_of_memory();
    *env = (struct napi_env__){.version = version, .file_url = g_strdup(file_url), .users = 1};
    references_open(env);
    return env;
}

void env_end(napi_env env)
{
    env->is_ending = true;
    references_run_all_finalizers(env);
    env_finalize(env, env->instance.finalize, env->instance.data, env->instance.hint);
    references_run_all_finalizers(env);
    references_close(env);
    env_release(env);
}

napi_env env_retain(napi_env env)
{
    env->users++;
    return env;
}

void env_release(napi_env env)
{
    if (--env->users > 0)
        return;
    references_free(env);
    g_free(env->file_url);
    free(env);
}

void env_abort(const char *location, const char *message)
{
    output_flush_all();
    fprintf(stderr, "FATAL ERROR: %s%s%s\n", location ? location : "", location ? " " : "",
            message);
    abort();
}

/* ---- Calling into an addon ---- */

env_frame env_enter(napi_env env)
{
    env_status(env, napi_ok);
    return (env_frame){js_roots_height(), env->open_handle_scopes};
}

bool env_leave(napi_env env, env_frame frame)
{
    js_roots_cut(frame.height);
    env->open_handle_scopes = frame.open_handle_scopes;
    if (!env->exception)
        return true;
    js_throw(env->exception);
    js_release(env->exception);
    env->exception = NULL;
    return false;
}

typedef struct {
    napi_env env;
    void (*run)(napi_env env, void *data);
    void *data;
} callback;

static bool run_callback(const callback *call)
{
    env_frame frame = env_enter(call->env);
    call->run(call->env, call->data);
    return env_leave(call->env, frame);
}

void env_callback(napi_env env, cause source, void (*run)(napi_env env, void *data), void *data)
{
    callback call = {env, run, data};
    /* The addon still has memory to free when the program can no longer hear of anything. */
    if (env->is_ending || js_is_halted()) {
        if (!run_callback(&call))
            js_take_exception();
        return;
    }
    scope_open();
    cause_enter(source);
    bool has_returned = run_callback(&call);
    if (has_returned)
        cause_leave();
    else
        scope_report_uncaught();
    scope_close(!has_returned);
}

static void call_finalizer(napi_env env, void *data)
{
    const finalizer *end = data;
    end->finalize(env, end->data, end->hint);
}

void env_finalize(napi_env env, napi_finalize finalize, void *data, void *hint)
{
    if (finalize)
        env_callback(env, NO_CAUSE, call_finalizer, &(finalizer){finalize, data, hint});
}

/* ---- Writing a function of the API ---- */

napi_status env_catch(napi_env env, napi_status status)
{
    js_value exception = js_take_exception();
    js_release(env->exception);
    env->exception = js_hold(exception);
    return env_status(env, status);
}

napi_status env_give(napi_env env, js_value value, napi_value *result)
{
    if (!value || (result && js_cell_type(value) >= 0 && !js_roots_push(value)))
        return env_catch(env, napi_pending_exception);
    if (result)
        *result = to_napi(value);
    return env_status(env, napi_ok);
}

napi_status env_throw(napi_env env, napi_status status, const char *type, const char *code,
                      const char *message)
{
    js_throw_error(type, "%s", message);
    js_value error = js_take_exception();
    if (!code || js_set(error, "code", js_string(code)))
        js_throw(error);
    return env_catch(env, status);
}

napi_status env_test(napi_env env, napi_value value, bool (*test)(js_value), bool *result)
{
    ENTER(env);
    REQUIRE_ARG(env, value && result);
    *result = test(from_napi(value));
    return env_status(env, napi_ok);
}

napi_status env_check_can_run(napi_env env)
{
    REQUIRE(env, !env->exception, napi_pending_exception);
    REQUIRE(env, !env->is_ending && !js_is_halted(),
            env->version >= CANNOT_RUN_JS_FROM_VERSION ? napi_cannot_run_js
                                                       : napi_pending_exception);
    return napi_ok;
}

void env_refuse_in_finalizer(void)
{
    env_abort(NULL, "Finalizer is calling a function that may affect GC state.\n"
                    "An experimental addon must hand such work to node_api_post_finalizer.");
}

/* ---- The API ---- */

napi_status napi_get_version(node_api_basic_env env, uint32_t *result)
{
    ENTER_BASIC(env);
    REQUIRE_ARG(env, result);
    *result = NAPI_VERSION;
    return env_status(env, napi_ok);
}

napi_status napi_set_instance_data(node_api_basic_env env, void *data, napi_finalize finalize_cb,
                                   void *finalize_hint)
{
    ENTER_BASIC(env);
    env->instance.data = data;
    env->instance.finalize = finalize_cb;
    env->instance.hint = finalize_hint;
    return env_status(env, napi_ok);
}

napi_status napi_get_instance_data(node_api_basic_env env, void **data)
{
    ENTER_BASIC(env);
    REQUIRE_ARG(env, data);
    *data = env->instance.data;
    return env_status(env, napi_ok);
}
