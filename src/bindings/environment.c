/* The main thread uses the C environment, so that libraries see what a program sets. */
#include "environment.h"

#include "runtime/binding.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct environment {
    GStrv entries;
};

static _Thread_local environment *own;
/* Workers may share any environment. */
static GMutex lock;

static void free_entries(void *variables)
{
    g_strfreev(((environment *)variables)->entries);
}

void environment_release(environment *variables)
{
    if (variables)
        g_atomic_rc_box_release_full(variables, free_entries);
}

bool environment_make(js_value entries, environment **made)
{
    if (js_is_undefined(entries)) {
        *made = own ? g_atomic_rc_box_acquire(own) : NULL;
        return true;
    }
    uint32_t count = js_length(entries);
    *made = g_atomic_rc_box_new0(environment);
    (*made)->entries = g_new0(char *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        js_value entry = js_get_index(entries, i);
        if (!entry || !((*made)->entries[i] = js_to_c_string(entry, NULL)))
            return false;
    }
    return true;
}

void environment_use(environment *variables)
{
    own = variables;
}

/* A NULL value removes it. Returns what setenv does. */
static int change(const char *name, const char *value)
{
    int result = 0;
    g_mutex_lock(&lock);
    if (!own)
        result = value ? setenv(name, value, true) : unsetenv(name);
    else if (*name && !strchr(name, '='))
        own->entries = value ? g_environ_setenv(own->entries, name, value, TRUE)
                             : g_environ_unsetenv(own->entries, name);
    g_mutex_unlock(&lock);
    return result;
}

static js_value get_variable(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    g_mutex_lock(&lock);
    g_autofree char *value = g_strdup(own ? g_environ_getenv(own->entries, name) : getenv(name));
    g_mutex_unlock(&lock);
    free(name);
    return value ? js_string(value) : js_undefined();
}

static _Thread_local int32_t zone_changes;

/* As in Node, a name that the system refuses (an empty one, or one with "=") is passed over. */
static js_value finish_change(char *name, int result)
{
    bool out_of_memory = result < 0 && errno == ENOMEM;
    bool is_time_zone = !own && strcmp(name, "TZ") == 0;
    free(name);
    if (out_of_memory)
        return js_throw_out_of_memory();
    if (!is_time_zone)
        return js_undefined();
    tzset();
    zone_changes++;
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
    js_value result = finish_change(name, change(name, value));
    free(value);
    return result;
}

static js_value unset_variable(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    return name ? finish_change(name, change(name, NULL)) : NULL;
}

static js_value list_names(js_args args)
{
    (void)args;
    js_value names = js_array(NULL, 0);
    uint32_t count = 0;
    g_mutex_lock(&lock);
    g_auto(GStrv) entries = g_strdupv(own ? own->entries : environ);
    g_mutex_unlock(&lock);
    for (char **entry = entries; entry && *entry; entry++) {
        const char *end = strchr(*entry, '=');
        if (end && !js_set_index(names, count++, js_string_from_utf8(*entry, end - *entry)))
            return NULL;
    }
    return names;
}

static js_value count_zone_changes(js_args args)
{
    (void)args;
    return js_int(zone_changes);
}

static const binding_function functions[] = {
    {"get", get_variable},
    {"set", set_variable},
    {"unset", unset_variable},
    {"names", list_names},
    {"zoneChanges", count_zone_changes},
    {0},
};

BINDING("environment", functions, NULL);
