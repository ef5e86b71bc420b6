/* What depends on the collector: wraps, references, scopes and lent memory. */
#include "addon.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REFERENCE_COUNT = 4 };

typedef struct {
    int finalized;
    napi_ref references[REFERENCE_COUNT];
} instance;

static instance *instance_of(napi_env env)
{
    void *data = NULL;
    napi_get_instance_data(env, &data);
    return data;
}

static void *checked(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

static void count_and_free(napi_env env, void *data, void *hint)
{
    (void)hint;
    if (env)
        instance_of(env)->finalized++;
    free(data);
}

FUNCTION(finalized)
{
    return number(env, instance_of(env)->finalized);
}

/* ---- A class ---- */

FUNCTION(construct)
{
    int *count = checked(malloc(sizeof *count));
    *count = int_of(env, args[0]);
    if (napi_wrap(env, read_call(env, info).receiver, count, count_and_free, NULL, NULL) != napi_ok)
        free(count);
    return NULL;
}

static int *count_of(napi_env env, napi_callback_info info)
{
    void *count = NULL;
    napi_unwrap(env, read_call(env, info).receiver, &count);
    return count;
}

FUNCTION(get_count)
{
    int *count = count_of(env, info);
    return count ? number(env, *count) : NULL;
}

FUNCTION(add)
{
    int *count = count_of(env, info);
    return count ? number(env, *count += int_of(env, args[0])) : NULL;
}

FUNCTION(remove_wrap)
{
    void *count = NULL;
    napi_status status = napi_remove_wrap(env, args[0], &count);
    free(count);
    return report(env, status, NULL);
}

FUNCTION(tag)
{
    napi_type_tag wanted = {1, int_of(env, args[1])};
    bool has_it = false;
    napi_status status = napi_type_tag_object(env, args[0], &wanted);
    napi_check_object_type_tag(env, args[0], &wanted, &has_it);
    return LIST(number(env, status), boolean(env, has_it));
}

/* ---- Finalizers ---- */

FUNCTION(external)
{
    napi_value value = NULL;
    napi_create_external(env, NULL, count_and_free, NULL, &value);
    return value;
}

FUNCTION(external_buffer)
{
    napi_value value = NULL;
    napi_create_external_arraybuffer(env, checked(strdup("lent")), 4, count_and_free, NULL, &value);
    return value;
}

FUNCTION(external_string)
{
    napi_value value = NULL;
    node_api_create_external_string_latin1(env, checked(strdup("a string that is lent")),
                                           NAPI_AUTO_LENGTH, count_and_free, NULL, &value, NULL);
    return value;
}

static void call_back(napi_env env, void *data, void *hint)
{
    (void)hint;
    napi_value function = NULL, global = NULL;
    napi_get_reference_value(env, data, &function);
    napi_get_global(env, &global);
    napi_status status = napi_call_function(env, global, function, 0, NULL, NULL);
    if (status == napi_cannot_run_js) {
        puts("a finalizer ran at the end");
        fflush(stdout);
    }
    napi_delete_reference(env, data);
}

FUNCTION(when_collected)
{
    napi_ref callback = NULL;
    napi_create_reference(env, args[1], 1, &callback);
    napi_add_finalizer(env, args[0], callback, call_back, NULL, NULL);
    return NULL;
}

/* ---- References, by their number ---- */

static napi_ref *reference_at(napi_env env, napi_value index)
{
    return &instance_of(env)->references[int_of(env, index)];
}

FUNCTION(refer)
{
    napi_create_reference(env, args[1], int_of(env, args[2]), reference_at(env, args[0]));
    return NULL;
}

FUNCTION(referent)
{
    napi_value value = NULL;
    napi_get_reference_value(env, *reference_at(env, args[0]), &value);
    return value;
}

FUNCTION(change_count)
{
    uint32_t count = 0;
    napi_status status = (int_of(env, args[1]) > 0 ? napi_reference_ref : napi_reference_unref)(
        env, *reference_at(env, args[0]), &count);
    return report(env, status, number(env, count));
}

/* ---- Scopes ---- */

/* Only the C heap has the values, each from a scope of its own, while the callback collects. */
FUNCTION(keep_on_heap)
{
    size_t count = int_of(env, args[0]);
    napi_value *values = checked(calloc(count, sizeof *values));
    for (size_t i = 0; i < count; i++) {
        napi_escapable_handle_scope scope = NULL;
        napi_open_escapable_handle_scope(env, &scope);
        napi_escape_handle(env, scope, LIST(number(env, (double)i)), &values[i]);
        napi_close_escapable_handle_scope(env, scope);
    }
    napi_call_function(env, args[1], args[1], 0, NULL, NULL);
    napi_value kept = list(env, count, values);
    free(values);
    return kept;
}

static void free_instance(napi_env env, void *data, void *hint)
{
    (void)env;
    (void)hint;
    free(data);
}

void export_lifetimes(napi_env env, napi_value exports)
{
    napi_set_instance_data(env, checked(calloc(1, sizeof(instance))), free_instance, NULL);
    const napi_property_descriptor members[] = {
        {.utf8name = "add", .method = add, .attributes = napi_default_method},
        {.utf8name = "count", .getter = get_count, .attributes = napi_enumerable},
        {.utf8name = "finalized", .method = finalized, .attributes = napi_static},
    };
    napi_value counter = NULL;
    napi_define_class(env, "Counter", NAPI_AUTO_LENGTH, construct, NULL, COUNT(members), members,
                      &counter);
    const napi_property_descriptor exported[] = {
        {.utf8name = "Counter", .value = counter},
        EXPORT(remove_wrap),
        EXPORT(tag),
        EXPORT(external),
        EXPORT(external_buffer),
        EXPORT(external_string),
        EXPORT(when_collected),
        EXPORT(refer),
        EXPORT(referent),
        EXPORT(change_count),
        EXPORT(keep_on_heap),
    };
    napi_define_properties(env, exports, COUNT(exported), exported);
}
