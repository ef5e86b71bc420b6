/* An addon's functions, classes and property definitions, and its calls into JavaScript. */
#include "engine/closures.h"
#include "engine/reflection.h"
#include "operations.h"
#include "references.h"

#include <stdlib.h>
#include <string.h>

enum { NO_CLASS, FEW_ARGUMENTS = 15 };

typedef struct {
    js_closure closure;
    napi_env env;
    napi_callback callback;
    void *data;
    uint64_t makes_class, needs_class;
} addon_function;

struct napi_callback_info__ {
    const js_invocation *invocation;
    void *data;
};

/* A class's methods take its instances alone, as they unwrap `this` without looking. */
typedef struct {
    js_attachment attachment;
    uint64_t class;
} membership;

static void free_membership(js_attachment *attachment)
{
    free(attachment);
}

static const js_attachment_kind membership_kind = {free_membership};

static bool join_class(js_value object, uint64_t class)
{
    membership *member = malloc(sizeof *member);
    if (!member)
        return js_throw_out_of_memory();
    member->class = class;
    if (js_attach(object, &member->attachment, &membership_kind))
        return true;
    free(member);
    return false;
}

static bool is_in_class(js_value object, uint64_t class)
{
    const membership *member = (membership *)js_attachment_of(object, &membership_kind);
    return member && member->class == class;
}

/* ---- Calls into the addon ---- */

static js_value call_addon(js_closure *closure, const js_invocation *invocation)
{
    const addon_function *function = (addon_function *)closure;
    napi_env env = function->env;
    if (function->needs_class && !is_in_class(invocation->receiver, function->needs_class))
        return js_throw_error("TypeError", "Illegal invocation");
    if (function->makes_class && invocation->new_target &&
        !join_class(invocation->receiver, function->makes_class))
        return NULL;
    if (env->due.head && env->version == NAPI_VERSION_EXPERIMENTAL)
        references_run_basic_finalizers(env);

    struct napi_callback_info__ info = {invocation, function->data};
    env_frame frame = env_enter(env);
    napi_value result = function->callback(env, &info);
    if (!env_leave(env, frame))
        return NULL;
    return result ? from_napi(result) : js_undefined();
}

static void free_function(js_closure *closure)
{
    env_release(((addon_function *)closure)->env);
    free(closure);
}

/* `prototype` may be NULL. */
static js_value make_function(js_value name, addon_function parts, js_value *prototype)
{
    addon_function *function = malloc(sizeof *function);
    if (!function)
        return js_throw_out_of_memory();
    *function = parts;
    function->closure = (js_closure){.call = call_addon, .free = free_function};
    env_retain(function->env);
    js_value made = js_closure_function(name, &function->closure);
    js_value added = OPERATE(addPrototype, made);
    if (prototype)
        *prototype = added;
    return added ? made : NULL;
}

napi_status napi_create_function(napi_env env, const char *utf8name, size_t length,
                                 napi_callback cb, void *data, napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, cb && result);
    napi_value name;
    REQUIRE_OK(napi_create_string_utf8(env, utf8name, utf8name ? length : 0, &name));
    addon_function parts = {.env = env, .callback = cb, .data = data};
    return env_give(env, make_function(from_napi(name), parts, NULL), result);
}

/* The caller's frame keeps these values alive. */
napi_status napi_get_cb_info(napi_env env, napi_callback_info cbinfo, size_t *argc,
                             napi_value *argv, napi_value *this_arg, void **data)
{
    ENTER_BASIC(env);
    REQUIRE_ARG(env, cbinfo && (argc || !argv));
    js_args args = cbinfo->invocation->args;
    for (size_t i = 0; argv && i < *argc; i++)
        argv[i] = to_napi(js_arg(args, i));
    if (argc)
        *argc = args.count;
    if (this_arg)
        *this_arg = to_napi(cbinfo->invocation->receiver);
    if (data)
        *data = cbinfo->data;
    return env_status(env, napi_ok);
}

napi_status napi_get_new_target(napi_env env, napi_callback_info cbinfo, napi_value *result)
{
    ENTER_BASIC(env);
    REQUIRE_ARG(env, cbinfo && result);
    *result = to_napi(cbinfo->invocation->new_target);
    return env_status(env, napi_ok);
}

/* ---- Definitions ---- */

static js_value make_accessor(napi_env env, napi_callback callback, void *data)
{
    addon_function parts = {.env = env, .callback = callback, .data = data};
    return callback ? make_function(js_key(""), parts, NULL) : js_undefined();
}

/* Only a class's methods have names, as in Node. */
static js_value make_method(napi_env env, js_value key, const napi_property_descriptor *property,
                            uint64_t class)
{
    addon_function parts = {
        .env = env, .callback = property->method, .data = property->data, .needs_class = class};
    return make_function(class && js_is_string(key) ? key : js_key(""), parts, NULL);
}

static napi_status define(napi_env env, js_value object, const napi_property_descriptor *property,
                          uint64_t class)
{
    js_value key = property->utf8name ? js_string(property->utf8name) : from_napi(property->name);
    if (property->utf8name && !key)
        return env_catch(env, napi_generic_failure);
    REQUIRE(env, key && js_is_key(key), napi_name_expected);
    js_value attributes = js_int(property->attributes), is_defined;
    if (property->getter || property->setter) {
        is_defined = OPERATE(defineAccessor, object, key,
                             make_accessor(env, property->getter, property->data),
                             make_accessor(env, property->setter, property->data), attributes);
    } else {
        js_value value = property->method  ? make_method(env, key, property, class)
                         : property->value ? from_napi(property->value)
                                           : js_undefined();
        is_defined = OPERATE(defineValue, object, key, value, attributes);
    }
    if (!is_defined)
        return env_catch(env, napi_pending_exception);
    return env_status(env, js_is_true(is_defined) ? napi_ok : napi_invalid_arg);
}

napi_status napi_define_properties(napi_env env, napi_value object, size_t property_count,
                                   const napi_property_descriptor *properties)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, object && (properties || property_count == 0));
    js_value target = js_coerce_to_object(from_napi(object));
    if (!target)
        return env_catch(env, napi_object_expected);
    for (size_t i = 0; i < property_count; i++)
        REQUIRE_OK(define(env, target, &properties[i], NO_CLASS));
    return env_status(env, napi_ok);
}

static bool is_redefined_later(const napi_property_descriptor *property,
                               const napi_property_descriptor *end)
{
    for (const napi_property_descriptor *later = property + 1; later < end; later++)
        if (!(later->attributes & napi_static) && property->utf8name && later->utf8name &&
            strcmp(property->utf8name, later->utf8name) == 0)
            return true;
    return false;
}

napi_status napi_define_class(napi_env env, const char *utf8name, size_t length,
                              napi_callback constructor, void *data, size_t property_count,
                              const napi_property_descriptor *properties, napi_value *result)
{
    static _Thread_local uint64_t last_class;
    ENTER_JS(env);
    REQUIRE_ARG(env, utf8name && constructor && result && (properties || property_count == 0));
    napi_value name;
    REQUIRE_OK(napi_create_string_utf8(env, utf8name, length, &name));
    uint64_t class = ++last_class;
    addon_function parts = {
        .env = env, .callback = constructor, .data = data, .makes_class = class};
    js_value prototype = NULL;
    REQUIRE_OK(env_give(env, make_function(from_napi(name), parts, &prototype), result));
    for (size_t i = 0; i < property_count; i++) {
        const napi_property_descriptor *property = &properties[i];
        if (property->attributes & napi_static)
            REQUIRE_OK(define(env, from_napi(*result), property, NO_CLASS));
        else if (!is_redefined_later(property, properties + property_count))
            REQUIRE_OK(define(env, prototype, property, class));
    }
    return env_status(env, napi_ok);
}

/* ---- Calls into JavaScript ---- */

/* The engine's own call takes only an object for `this`, so the rest go by Function#call. */
static js_value call_on_primitive(js_value function, js_value receiver, js_args args)
{
    js_value few[FEW_ARGUMENTS + 1];
    js_value *values = args.count <= FEW_ARGUMENTS ? few : calloc(args.count + 1, sizeof *values);
    if (!values)
        return js_throw_out_of_memory();
    values[0] = receiver;
    for (size_t i = 0; i < args.count; i++)
        values[i + 1] = args.values[i];
    js_value result = js_call_method(operations.call, function, (js_args){values, args.count + 1});
    if (values != few)
        free(values);
    return result;
}

static napi_status check_call(napi_env env, napi_value function, size_t argc,
                              const napi_value *argv)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, function && js_is_function(from_napi(function)) && (argv || argc == 0));
    for (size_t i = 0; i < argc; i++)
        REQUIRE_ARG(env, argv[i]);
    return napi_ok;
}

napi_status napi_call_function(napi_env env, napi_value recv, napi_value func, size_t argc,
                               const napi_value *argv, napi_value *result)
{
    REQUIRE_OK(check_call(env, func, argc, argv));
    REQUIRE_ARG(env, recv);
    js_value function = from_napi(func), receiver = from_napi(recv);
    js_args args = {(const js_value *)argv, argc};
    return env_give(env,
                    js_is_object(receiver) ? js_call_method(function, receiver, args)
                                           : call_on_primitive(function, receiver, args),
                    result);
}

napi_status napi_new_instance(napi_env env, napi_value constructor, size_t argc,
                              const napi_value *argv, napi_value *result)
{
    REQUIRE_OK(check_call(env, constructor, argc, argv));
    REQUIRE_ARG(env, result);
    return env_give(
        env, js_construct(from_napi(constructor), (js_args){(const js_value *)argv, argc}), result);
}

napi_status napi_run_script(napi_env env, napi_value script, napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, script && result);
    REQUIRE(env, js_is_string(from_napi(script)), napi_string_expected);
    js_value value = OPERATE(runScript, from_napi(script));
    return value ? env_give(env, value, result) : env_catch(env, napi_generic_failure);
}
