#include "operations.h"

#include "runtime/binding.h"

#include <glib.h>

#define OPERATION_PLACE(name) {#name, &operations.name},

_Thread_local operation_table operations;

bool operations_load(void)
{
    if (operations.are_loaded)
        return true;
    const struct {
        const char *name;
        js_value *value;
    } places[] = {EACH_OPERATION(OPERATION_PLACE)};
    /* The table of modules keeps it, and so its exports, alive. */
    js_value exports = binding_require("internal/addon_operations");
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (!(*places[i].value = js_get(exports, places[i].name)))
            return false;
    return operations.are_loaded = true;
}
