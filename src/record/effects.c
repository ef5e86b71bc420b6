#include "effects.h"

#include "packages.h"
#include "watch.h"

_Thread_local void (*effect_listener)(effect_kind kind, const char *name, int port);

/* A link would not do: jest's keys hold the path of its cache. */
const char *effects_cache_folder(void)
{
    static const char *const keepers[] = {"jest-config",
                                          "jest-haste-map",
                                          "tsx",
                                          "jiti",
                                          "@babel/register",
                                          "@esbuild-kit/core-utils",
                                          "v8-compile-cache",
                                          "v8-compile-cache-lib",
                                          NULL};
    const char *folder = watch_is_on() ? g_getenv(CACHE_FOLDER_VARIABLE) : NULL;
    const call_stack *stack = folder ? call_stack_capture() : NULL;
    g_autofree char *package = stack ? package_name_of(stack->frames[0].file) : NULL;
    return package && g_strv_contains(keepers, package) ? folder : NULL;
}
