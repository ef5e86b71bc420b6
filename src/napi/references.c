/* References and finalizers. The collector only makes a finalizer due, and the loop runs it. */
#include "references.h"

#include "engine/reflection.h"
#include "operations.h"

#include <stdlib.h>

enum { ANY_VALUE_FROM_VERSION = 10 };

static void move_to(napi_ref ref, GQueue *queue)
{
    if (ref->queue)
        g_queue_unlink(ref->queue, &ref->link);
    ref->queue = queue;
    if (queue)
        g_queue_push_tail_link(queue, &ref->link);
}

static napi_ref make_reference(napi_env env, GQueue *queue)
{
    napi_ref ref = malloc(sizeof *ref);
    if (!ref)
        return (void *)js_throw_out_of_memory();
    *ref = (struct napi_ref__){.env = env, .link.data = ref};
    move_to(ref, queue);
    return ref;
}

static void forget_value(napi_ref ref)
{
    js_detach(&ref->attachment);
    js_release(ref->held);
    if (ref->weak)
        js_weak_free(ref->weak);
    ref->held = NULL;
    ref->weak = NULL;
}

static void delete_reference(napi_ref ref)
{
    forget_value(ref);
    move_to(ref, NULL);
    free(ref);
}

static js_value value_of(napi_ref ref)
{
    return ref->held ? ref->held : ref->weak ? js_weak_get(ref->weak) : NULL;
}

static bool can_be_weak(js_value value)
{
    return js_is_object(value) || js_is_symbol(value);
}

/* V8 never collects a symbol of Symbol.for, so a weak reference to one lasts. */
static js_weak make_weak(js_value value)
{
    js_value key = js_is_symbol(value)
                       ? js_call(js_get(operations.Symbol, "keyFor"), JS_ARGS(value))
                       : js_undefined();
    if (!key)
        js_take_exception();
    else if (js_is_string(key))
        js_hold(value);
    return js_weak_make(value);
}

/* ---- Finalizers ---- */

napi_ref reference_for_finalizer(napi_env env, finalizer end)
{
    napi_ref ref = make_reference(env, &env->finalizers);
    if (ref)
        ref->end = end;
    return ref;
}

napi_status reference_attach(napi_env env, js_value object, const js_attachment_kind *kind,
                             finalizer end, napi_ref *result)
{
    napi_ref ref = reference_for_finalizer(env, end);
    if (!ref)
        return env_catch(env, napi_generic_failure);
    if (!js_attach(object, &ref->attachment, kind)) {
        delete_reference(ref);
        return env_catch(env, napi_generic_failure);
    }
    if (result) {
        ref->is_addons = true;
        ref->weak = js_weak_make(object);
        *result = ref;
    }
    return env_status(env, napi_ok);
}

void reference_cancel(napi_ref ref)
{
    js_detach(&ref->attachment);
    if (ref->is_addons)
        move_to(ref, &ref->env->references);
    else
        delete_reference(ref);
}

/* The finalizer may delete its reference, so that is dealt with first. */
static finalizer take_finalizer(napi_ref ref)
{
    finalizer end = ref->end;
    forget_value(ref);
    reference_cancel(ref);
    return end;
}

static void run_finalizer(napi_ref ref)
{
    napi_env env = ref->env;
    finalizer end = take_finalizer(ref);
    env_finalize(env, end.finalize, end.data, end.hint);
}

void references_run_basic_finalizers(napi_env env)
{
    env->is_in_basic_finalizer = true;
    for (napi_ref ref; (ref = g_queue_peek_head(&env->due)) && ref->attachment.kind;) {
        finalizer end = take_finalizer(ref);
        if (end.finalize)
            end.finalize(env, end.data, end.hint);
    }
    env->is_in_basic_finalizer = false;
}

static void run_due(rondo_hook *hook)
{
    napi_env env = hook->handle.source.data;
    while (env->due.head && !js_is_halted()) {
        napi_ref ref = g_queue_peek_head(&env->due);
        if (env->version == NAPI_VERSION_EXPERIMENTAL && ref->attachment.kind)
            references_run_basic_finalizers(env);
        else
            run_finalizer(ref);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(env->due_hooks); i++)
        rondo_hook_stop(&env->due_hooks[i]);
}

void reference_make_due(js_attachment *attachment)
{
    napi_ref ref = (napi_ref)attachment;
    napi_env env = ref->env;
    if (!ref->end.finalize && !ref->is_addons) {
        delete_reference(ref);
        return;
    }
    move_to(ref, &env->due);
    /* Starting fails only for a closed hook, and by then every finalizer has run. */
    for (size_t i = 0; i < G_N_ELEMENTS(env->due_hooks); i++)
        (void)rondo_hook_start(&env->due_hooks[i], run_due);
}

/* The idle hook keeps the loop from sleeping, and the other serves the turn that is under way. */
void references_open(napi_env env)
{
    static const rondo_phase phases[] = {RONDO_PHASE_IDLE, RONDO_PHASE_CHECK};
    for (size_t i = 0; i < G_N_ELEMENTS(phases); i++) {
        rondo_hook *hook = &env->due_hooks[i];
        (void)rondo_hook_init(runtime_loop(), hook, phases[i]);
        rondo_hide(&hook->handle);
        hook->handle.source.data = env_retain(env);
    }
}

/* The latest first, as what was made later may depend on what was made before. */
void references_run_all_finalizers(napi_env env)
{
    while (env->due.head || env->finalizers.tail)
        run_finalizer(env->due.head ? g_queue_peek_head(&env->due)
                                    : g_queue_peek_tail(&env->finalizers));
}

static void on_hook_closed(rondo_handle *handle)
{
    env_release(handle->source.data);
}

void references_close(napi_env env)
{
    for (GList *link = env->references.head; link; link = link->next)
        forget_value(link->data);
    for (size_t i = 0; i < G_N_ELEMENTS(env->due_hooks); i++)
        rondo_close(&env->due_hooks[i].handle, on_hook_closed);
}

void references_free(napi_env env)
{
    for (GList *link; (link = g_queue_pop_head_link(&env->references));)
        free(link->data);
}

/* ---- The API ---- */

napi_status napi_add_finalizer(napi_env env, napi_value js_object, void *finalize_data,
                               node_api_basic_finalize finalize_cb, void *finalize_hint,
                               napi_ref *result)
{
    static const js_attachment_kind kind = {reference_make_due};
    ENTER(env);
    REQUIRE_ARG(env, js_object && js_is_object(from_napi(js_object)) && finalize_cb);
    return reference_attach(env, from_napi(js_object), &kind,
                            (finalizer){finalize_cb, finalize_data, finalize_hint}, result);
}

NAPI_EXTERN napi_status node_api_post_finalizer(node_api_basic_env env, napi_finalize finalize_cb,
                                                void *finalize_data, void *finalize_hint)
{
    ENTER_BASIC(env);
    napi_ref ref =
        reference_for_finalizer(env, (finalizer){finalize_cb, finalize_data, finalize_hint});
    if (!ref)
        return env_catch(env, napi_generic_failure);
    reference_make_due(&ref->attachment);
    return env_status(env, napi_ok);
}

napi_status napi_create_reference(napi_env env, napi_value value, uint32_t initial_refcount,
                                  napi_ref *result)
{
    ENTER(env);
    REQUIRE_ARG(env, value && result);
    js_value target = from_napi(value);
    REQUIRE_ARG(env, env->version >= ANY_VALUE_FROM_VERSION || can_be_weak(target));
    napi_ref ref = make_reference(env, &env->references);
    if (!ref)
        return env_catch(env, napi_generic_failure);
    ref->is_addons = true;
    ref->count = initial_refcount;
    if (ref->count > 0)
        ref->held = js_hold(target);
    else if (can_be_weak(target))
        ref->weak = make_weak(target);
    *result = ref;
    return env_status(env, napi_ok);
}

napi_status napi_delete_reference(node_api_basic_env env, napi_ref ref)
{
    ENTER_BASIC(env);
    REQUIRE_ARG(env, ref);
    delete_reference(ref);
    return env_status(env, napi_ok);
}

napi_status napi_reference_ref(napi_env env, napi_ref ref, uint32_t *result)
{
    ENTER(env);
    REQUIRE_ARG(env, ref);
    js_value value = value_of(ref);
    if (value && ref->count++ == 0)
        ref->held = js_hold(value);
    if (result)
        *result = value ? ref->count : 0;
    return env_status(env, napi_ok);
}

napi_status napi_reference_unref(napi_env env, napi_ref ref, uint32_t *result)
{
    ENTER(env);
    REQUIRE_ARG(env, ref);
    REQUIRE(env, ref->count > 0, napi_generic_failure);
    if (--ref->count == 0 && ref->held) {
        if (!ref->weak && can_be_weak(ref->held))
            ref->weak = make_weak(ref->held);
        js_release(ref->held);
        ref->held = NULL;
    }
    if (result)
        *result = ref->count;
    return env_status(env, napi_ok);
}

napi_status napi_get_reference_value(napi_env env, napi_ref ref, napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, ref && result);
    js_value value = value_of(ref);
    *result = NULL;
    return value ? env_give(env, value, result) : env_status(env, napi_ok);
}
