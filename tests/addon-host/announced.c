/* Registers from a constructor, as older addons do, and exports a string in place of an object. */
#include <node_api.h>

static napi_value init(napi_env env, napi_value exports)
{
    napi_create_string_utf8(env, "announced", NAPI_AUTO_LENGTH, &exports);
    return exports;
}

__attribute__((constructor)) static void announce(void)
{
    static napi_module module = {.nm_version = NAPI_MODULE_VERSION, .nm_register_func = init};
    napi_module_register(&module);
}
