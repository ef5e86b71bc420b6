#include "binding.h"

#include <stdlib.h>
#include <string.h>

/* The linker defines these around the section that BINDING fills. */
extern const binding *__start_rondo_bindings[], *__stop_rondo_bindings[];

static js_value instantiate(const binding *definition)
{
    js_value exports = js_object();
    for (const binding_function *entry = definition->functions; entry->name; entry++)
        if (!js_set(exports, entry->name, js_function(entry->name, entry->native)))
            return NULL;
    return !definition->extend || definition->extend(exports) ? exports : NULL;
}

js_value binding_load(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    const binding **entry = __start_rondo_bindings;
    while (entry < __stop_rondo_bindings && strcmp((*entry)->name, name) != 0)
        entry++;
    js_value exports = entry < __stop_rondo_bindings
                           ? instantiate(*entry)
                           : js_throw_error("Error", "No such binding: %s", name);
    free(name);
    return exports;
}

static _Thread_local js_value require_builtin;

void binding_set_require(js_value require)
{
    require_builtin = js_hold(require);
}

js_value binding_require(const char *id)
{
    return js_call(require_builtin, JS_ARGS(js_string(id)));
}
