/* Opening an addon's library, and what it may ask about its host. */
#include "host.h"
#include "own_glib.h"

#include "runtime/binding.h"
#include "runtime/scope.h"

#include "record/effects.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_VERSION = 8, LATEST_VERSION = 10 };

static _Thread_local struct {
    js_value helpers;
    const napi_module *announced; /* by the library that is being opened */
} host;

/* A library's constructors run once in a process, so other threads must find what they said. */
static GHashTable *modules_by_library;
static GMutex opening;

js_value host_call(const char *name, js_args args)
{
    return js_call(js_get(host.helpers, name), args);
}

void napi_module_register(napi_module *module)
{
    host.announced = module;
}

/* A library is never closed, as its threads and finalizers may outlive any use of it. */
static void *open_library(const char *path, int flags, const napi_module **module)
{
    effect_report(EFFECT_ADDON, path, 0);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&opening);
    host.announced = NULL;
    /* Bound lazily, a symbol that rondo lacks would end the process at its first call. */
    void *library = dlopen(path, (flags & ~RTLD_LAZY) | RTLD_NOW | own_glib_flags(path));
    if (!library)
        return NULL;
    if (!modules_by_library)
        modules_by_library = g_hash_table_new(NULL, NULL);
    if (host.announced)
        g_hash_table_insert(modules_by_library, library, (void *)host.announced);
    *module = g_hash_table_lookup(modules_by_library, library);
    return library;
}

static js_value refuse(const char *reason, js_value detail)
{
    return host_call("refuse", JS_ARGS(js_string(reason), detail));
}

static js_value initialize(napi_addon_register_func init, int32_t version, const char *url,
                           js_value exports)
{
    napi_env env = env_create(version, url);
    if (!env)
        return NULL;
    teardown_adopt(env);
    env_frame frame = env_enter(env);
    js_value result = from_napi(init(env, to_napi(exports)));
    if (!env_leave(env, frame))
        return NULL;
    return result ? result : exports;
}

/* (path, flags, url, exports) gives the addon's exports. */
static js_value load(js_args args)
{
    g_autofree char *path = js_to_c_string(js_arg(args, 0), NULL);
    g_autofree char *url = path ? js_to_c_string(js_arg(args, 2), NULL) : NULL;
    if (!url)
        return NULL;
    const napi_module *module;
    void *library = open_library(path, js_to_int(js_arg(args, 1)), &module);
    if (!library)
        return refuse("unopened", js_string(dlerror()));

    napi_addon_register_func init =
        module ? module->nm_register_func : dlsym(library, "napi_register_module_v1");
    if (!init)
        return refuse(module ? "noEntry" : "unregistered", js_arg(args, 0));
    int32_t (*get_version)(void) =
        module ? NULL : dlsym(library, "node_api_module_get_api_version_v1");
    int32_t version = get_version ? get_version() : DEFAULT_VERSION;
    if (version > LATEST_VERSION && version != NAPI_VERSION_EXPERIMENTAL)
        return host_call("refuseVersion", JS_ARGS(js_arg(args, 0), js_int(version)));
    return initialize(init, MAX(version, DEFAULT_VERSION), url, js_arg(args, 3));
}

static js_value set_up(js_args args)
{
    js_release(host.helpers);
    host.helpers = js_hold(js_arg(args, 0));
    return js_undefined();
}

static const binding_function functions[] = {{"setUp", set_up}, {"load", load}, {0}};

BINDING("addons", functions, NULL);

napi_status napi_get_node_version(node_api_basic_env basic, const napi_node_version **version)
{
    napi_env env = (napi_env)basic;
    ENTER_BASIC(env);
    REQUIRE_ARG(env, version);
    static napi_node_version matched = {.release = "node"};
    static gsize is_set;
    if (g_once_init_enter(&is_set)) {
        char *rest;
        matched.major = strtoul(NODE_VERSION, &rest, 10);
        matched.minor = strtoul(rest + 1, &rest, 10);
        matched.patch = strtoul(rest + 1, NULL, 10);
        g_once_init_leave(&is_set, 1);
    }
    *version = &matched;
    return env_status(env, napi_ok);
}

napi_status node_api_get_module_file_name(node_api_basic_env basic, const char **result)
{
    napi_env env = (napi_env)basic;
    ENTER_BASIC(env);
    REQUIRE_ARG(env, result);
    *result = env->file_url;
    return env_status(env, napi_ok);
}

napi_status napi_get_uv_event_loop(node_api_basic_env basic, struct uv_loop_s **loop)
{
    napi_env env = (napi_env)basic;
    ENTER_BASIC(env);
    REQUIRE_ARG(env, loop);
    *loop = NULL;
    if (env->is_in_basic_finalizer || env_check_can_run(env) != napi_ok)
        return env_status(env, napi_generic_failure);
    host_call("refuseLoop", JS_NO_ARGS);
    return env_catch(env, napi_generic_failure);
}

static char *copy_text(const char *text, size_t length)
{
    return length == NAPI_AUTO_LENGTH ? g_strdup(text) : g_strndup(text, length);
}

void napi_fatal_error(const char *location, size_t location_length, const char *message,
                      size_t message_length)
{
    env_abort(copy_text(location, location_length),
              message ? copy_text(message, message_length) : "");
}

napi_status napi_fatal_exception(napi_env env, napi_value error)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, error);
    if (!js_call(scope_get_hook(HOOK_UNCAUGHT), JS_ARGS(from_napi(error))))
        return env_catch(env, napi_pending_exception);
    return env_status(env, napi_ok);
}
