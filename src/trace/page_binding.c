/* A page's events and its document, whose fields lib/internal/trace/page/ chooses. */
#include "runtime/binding.h"
#include "steps.h"

static void add_string(js_value string)
{
    size_t size = 0;
    g_autofree char *text = js_to_c_string(string, &size);
    event_string(text ? text : "", size);
}

static void add_field(const char *key, js_value value)
{
    if (js_is_string(value)) {
        event_key(key);
        add_string(value);
    } else if (js_is_number(value)) {
        event_count(key, js_to_int64(value));
    } else if (js_is_object(value)) {
        event_key(key);
        event_put("[", 1);
        for (uint32_t i = 0, length = js_length(value); i < length; i++) {
            if (i > 0)
                event_put(",", 1);
            add_string(js_get_index(value, i));
        }
        event_put("]", 1);
    } else if (!js_is_undefined(value)) {
        event_flag(key, js_is_true(value));
    }
}

static js_value note(js_args args)
{
    if (events_are_over())
        return js_undefined();
    g_autofree char *kind = js_to_c_string(js_arg(args, 0), NULL);
    js_value keys = js_arg(args, 1), fields = js_arg(args, 2);
    if (!kind)
        return NULL;
    /* Between the microtasks, a marker would wait for the next drain. */
    if (step_is_open())
        steps_mark();
    event_begin(kind);
    for (uint32_t i = 0, length = js_length(keys); i < length; i++) {
        g_autofree char *key = js_to_c_string(js_get_index(keys, i), NULL);
        js_value value = key ? js_get(fields, key) : NULL;
        if (!value)
            return NULL;
        add_field(key, value);
    }
    event_send();
    return js_undefined();
}

static js_value require_step(js_args args)
{
    (void)args;
    if (!events_are_over())
        step_require(false, "callback");
    return js_undefined();
}

static const binding_function functions[] = {
    {"note", note},
    {"requireStep", require_step},
    {0},
};

BINDING("trace_page", functions, NULL);
