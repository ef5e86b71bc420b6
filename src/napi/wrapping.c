#include "wrapping.h"

#include "engine/reflection.h"
#include "operations.h"
#include "references.h"
#include "runtime/binding.h"

#include <stdlib.h>

static const js_attachment_kind wrap_kind = {reference_make_due};
static const js_attachment_kind external_kind = {reference_make_due};

/* ---- Wraps ---- */

napi_status napi_wrap(napi_env env, napi_value js_object, void *native_object,
                      node_api_basic_finalize finalize_cb, void *finalize_hint, napi_ref *result)
{
    ENTER_JS(env);
    js_value object = from_napi(js_object);
    REQUIRE_ARG(env, object && js_is_object(object) && !js_attachment_of(object, &wrap_kind));
    REQUIRE_ARG(env, finalize_cb || !result);
    return reference_attach(env, object, &wrap_kind,
                            (finalizer){finalize_cb, native_object, finalize_hint}, result);
}

static napi_status find_wrap(napi_env env, napi_value object, napi_ref *wrap)
{
    ENTER_JS(env);
    *wrap = (napi_ref)js_attachment_of(from_napi(object), &wrap_kind);
    return env_status(env, *wrap ? napi_ok : napi_invalid_arg);
}

napi_status napi_unwrap(napi_env env, napi_value js_object, void **result)
{
    napi_ref wrap;
    REQUIRE_OK(find_wrap(env, js_object, &wrap));
    REQUIRE_ARG(env, result);
    *result = wrap->end.data;
    return napi_ok;
}

napi_status napi_remove_wrap(napi_env env, napi_value js_object, void **result)
{
    napi_ref wrap;
    REQUIRE_OK(find_wrap(env, js_object, &wrap));
    if (result)
        *result = wrap->end.data;
    reference_cancel(wrap);
    return napi_ok;
}

/* ---- Externals ---- */

bool wrapping_is_external(js_value value)
{
    return js_attachment_of(value, &external_kind) != NULL;
}

napi_status napi_create_external(napi_env env, void *data, node_api_basic_finalize finalize_cb,
                                 void *finalize_hint, napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, result);
    REQUIRE_OK(env_give(env, OPERATE(freeze, js_object_with_prototype(js_null())), result));
    return reference_attach(env, from_napi(*result), &external_kind,
                            (finalizer){finalize_cb, data, finalize_hint}, NULL);
}

napi_status napi_get_value_external(napi_env env, napi_value value, void **result)
{
    ENTER(env);
    napi_ref external = (napi_ref)js_attachment_of(from_napi(value), &external_kind);
    REQUIRE_ARG(env, external && result);
    *result = external->end.data;
    return env_status(env, napi_ok);
}

static js_value address_of(js_args args)
{
    napi_ref external = (napi_ref)js_attachment_of(js_arg(args, 0), &external_kind);
    return external ? js_unsigned_bigint((uintptr_t)external->end.data) : js_undefined();
}

static const binding_function functions[] = {{"addressOf", address_of}, {0}};

BINDING("externals", functions, NULL);

/* The engine takes no word of memory that is freed: it forgets each cost at its next collection. */
napi_status napi_adjust_external_memory(node_api_basic_env env, int64_t change_in_bytes,
                                        int64_t *adjusted_value)
{
    static _Thread_local uint64_t total;
    ENTER_BASIC(env);
    REQUIRE_ARG(env, adjusted_value);
    if (change_in_bytes > 0)
        js_report_external_memory(change_in_bytes);
    total += change_in_bytes;
    *adjusted_value = (int64_t)total;
    return env_status(env, napi_ok);
}

/* ---- Type tags ---- */

typedef struct {
    js_attachment attachment;
    napi_type_tag tag;
} tag_record;

static void free_tag(js_attachment *attachment)
{
    free(attachment);
}

static const js_attachment_kind tag_kind = {free_tag};

static napi_status open_tagged(napi_env env, napi_value value, bool has_arguments, js_value *object)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, value && has_arguments);
    *object = js_coerce_to_object(from_napi(value));
    return *object ? env_status(env, napi_ok) : env_catch(env, napi_pending_exception);
}

napi_status napi_type_tag_object(napi_env env, napi_value value, const napi_type_tag *type_tag)
{
    js_value object;
    REQUIRE_OK(open_tagged(env, value, type_tag, &object));
    REQUIRE_ARG(env, !js_attachment_of(object, &tag_kind));
    tag_record *record = malloc(sizeof *record);
    REQUIRE(env, record, napi_generic_failure);
    record->tag = *type_tag;
    if (js_attach(object, &record->attachment, &tag_kind))
        return napi_ok;
    free(record);
    return env_catch(env, napi_generic_failure);
}

napi_status napi_check_object_type_tag(napi_env env, napi_value value,
                                       const napi_type_tag *type_tag, bool *result)
{
    js_value object;
    REQUIRE_OK(open_tagged(env, value, type_tag && result, &object));
    const tag_record *record = (tag_record *)js_attachment_of(object, &tag_kind);
    *result =
        record && record->tag.lower == type_tag->lower && record->tag.upper == type_tag->upper;
    return napi_ok;
}
