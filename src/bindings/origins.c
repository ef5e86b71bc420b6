/* Lets lib/ find the user's lines, and carry one across a tick. For a watched thread. */
#include "record/call_stack_source.h"
#include "record/watch.h"
#include "runtime/binding.h"

static js_value serve_stacks(js_args args)
{
    call_stack_serve(js_arg(args, 0), js_arg(args, 1));
    return js_undefined();
}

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
    {"serveStacks", serve_stacks},
    {"currentOrigin", current_origin},
    {"setTickOrigin", set_tick_origin},
    {0},
};

BINDING("origins", functions, NULL);
