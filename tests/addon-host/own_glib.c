/* Carries a function of GLib's, and exports what the one that it is bound to says. */
#include <node_api.h>

int g_object_is_floating(void *object)
{
    return object ? 0 : 42;
}

NAPI_MODULE_INIT()
{
    int (*volatile bound)(void *object) = g_object_is_floating;
    napi_create_int32(env, bound(NULL), &exports);
    return exports;
}
