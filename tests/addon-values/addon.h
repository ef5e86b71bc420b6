/* An addon that hands js_native_api.h to programs, so that they can print what each call does. */
#ifndef ADDON_H
#define ADDON_H

#include <node_api.h>

enum { MAX_ARGUMENTS = 5 };

typedef struct {
    napi_value args[MAX_ARGUMENTS], receiver;
    size_t count;
    void *data;
} call;

call read_call(napi_env env, napi_callback_info info);
int32_t int_of(napi_env env, napi_value value);
napi_value number(napi_env env, double value);
napi_value boolean(napi_env env, bool value);
napi_value list(napi_env env, size_t count, const napi_value *items);
/* [status], then the result if the status is napi_ok, or else any exception that is pending. */
napi_value report(napi_env env, napi_status status, napi_value result);

#define LIST(...)                                                                                  \
    list(env, sizeof((napi_value[]){__VA_ARGS__}) / sizeof(napi_value), (napi_value[]){__VA_ARGS__})

/* Begins the body of a function, in which `env`, `info` and `args` are known. */
#define FUNCTION(name)                                                                             \
    static napi_value name##_body(napi_env env, napi_callback_info info, const napi_value *args);  \
    static napi_value name(napi_env env, napi_callback_info info)                                  \
    {                                                                                              \
        call given = read_call(env, info);                                                         \
        return name##_body(env, info, given.args);                                                 \
    }                                                                                              \
    static napi_value name##_body(__attribute__((unused)) napi_env env,                            \
                                  __attribute__((unused)) napi_callback_info info,                 \
                                  __attribute__((unused)) const napi_value *args)

#define EXPORT(name)                                                                               \
    {                                                                                              \
        .utf8name = #name, .method = (name), .attributes = napi_enumerable                         \
    }
#define COUNT(array) (sizeof(array) / sizeof *(array))

void export_lifetimes(napi_env env, napi_value exports);

#endif
