/* For lib/internal/regexp_guard.js. */
#include "runtime/binding.h"

#include <glib.h>

static js_value microseconds(js_args args)
{
    (void)args;
    return js_number((double)g_get_monotonic_time());
}

static js_value confirm_no_match(js_args args)
{
    bool is_confirmed = js_regexp_confirm_no_match(js_arg(args, 0), js_arg(args, 1),
                                                   js_arg(args, 2), js_to_int(js_arg(args, 3)));
    return is_confirmed ? js_undefined() : NULL;
}

static const binding_function functions[] = {
    {"microseconds", microseconds}, {"confirmNoMatch", confirm_no_match}, {0}};

BINDING("regexp_guard", functions, NULL);
