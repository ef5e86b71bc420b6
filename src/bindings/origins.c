/* Lets lib/ carry the user's line across a tick. For a watched thread. */
#include "runtime/binding.h"
#include "runtime/watch.h"

static js_value current_origin(js_args args)
{
    (void)args;
    return js_int(call_stack_number(watch_origin_of(call_stack_capture())));
}

static js_value set_tick_origin(js_args args)
{
    watch_set_tick_origin(call_stack_by_number(js_to_int(js_arg(args, 0))));
    return js_undefined();
}

static const binding_function functions[] = {
    {"currentOrigin", current_origin},
    {"setTickOrigin", set_tick_origin},
    {0},
};

BINDING("origins", functions, NULL);
