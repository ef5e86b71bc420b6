/* The embedded modules, for lib/internal/builtins.js. */
#include "runtime/binding.h"
#include "runtime/embedded.h"

#include <stdlib.h>

static js_value compile(js_args args)
{
    char *id = js_to_c_string(js_arg(args, 0), NULL);
    js_value function = id ? embedded_compile(id) : NULL;
    free(id);
    return function;
}

static js_value ids(js_args args)
{
    (void)args;
    js_value list = js_array(NULL, 0);
    for (size_t i = 0; i < embedded_id_count(); i++)
        if (!js_set_index(list, i, js_string(embedded_id(i))))
            return NULL;
    return list;
}

static js_value bytes(js_args args)
{
    char *id = js_to_c_string(js_arg(args, 0), NULL);
    if (!id)
        return NULL;
    size_t index;
    bool is_found = embedded_find(id, &index);
    free(id);
    if (!is_found)
        return js_undefined();
    char url[EMBEDDED_URL_SIZE];
    js_compiled_script entry = embedded_script(index, url);
    return js_buffer_copy(entry.text, entry.text_size);
}

static const binding_function functions[] = {
    {"compile", compile},
    {"ids", ids},
    {"bytes", bytes},
    {0},
};

BINDING("builtins", functions, NULL);
