/* The C environment, so that libraries and child processes see what a program sets. */
#include "runtime/binding.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static js_value get_variable(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    const char *value = getenv(name);
    free(name);
    return value ? js_string(value) : js_undefined();
}

/* As in Node, a name that the system refuses (an empty one, or one with "=") is passed over. */
static js_value finish_change(char *name, int result)
{
    bool out_of_memory = result < 0 && errno == ENOMEM;
    bool is_time_zone = strcmp(name, "TZ") == 0;
    free(name);
    if (out_of_memory)
        return js_throw_out_of_memory();
    if (!is_time_zone)
        return js_undefined();
    tzset();
    return js_reload_time_zone() ? js_undefined() : NULL;
}

static js_value set_variable(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    char *value = name ? js_to_c_string(js_arg(args, 1), NULL) : NULL;
    if (!value) {
        free(name);
        return NULL;
    }
    js_value result = finish_change(name, setenv(name, value, true));
    free(value);
    return result;
}

static js_value unset_variable(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    return name ? finish_change(name, unsetenv(name)) : NULL;
}

static js_value list_names(js_args args)
{
    (void)args;
    js_value names = js_array(NULL, 0);
    uint32_t count = 0;
    for (char **entry = environ; entry && *entry; entry++) {
        const char *end = strchr(*entry, '=');
        if (end && !js_set_index(names, count++, js_string_from_utf8(*entry, end - *entry)))
            return NULL;
    }
    return names;
}

static const binding_function functions[] = {
    {"get", get_variable},
    {"set", set_variable},
    {"unset", unset_variable},
    {"names", list_names},
    {0},
};

BINDING("environment", functions, NULL);
