/* Lets lib/ find the user's lines, and carry them in contexts. For a watched thread. */
#include "engine/live_frames.h"
#include "record/call_stack_source.h"
#include "record/watch.h"
#include "runtime/binding.h"

static js_value serve_stacks(js_args args)
{
    call_stack_serve(js_arg(args, 0));
    return js_frames_open(args) ? js_undefined() : NULL;
}

static js_value find_lineage(js_args args)
{
    (void)args;
    watch_find_lineage();
    return js_undefined();
}

static js_value report_await(js_args args)
{
    const call_stack *waiter = call_stack_capture_to(TO_USERS_LINE);
    return js_boolean(watch_report_resumed(waiter, js_to_number(js_arg(args, 0))));
}

static js_value report_then(js_args args)
{
    const call_stack *waiter = call_stack_by_number((int)watch_lineages()->present.origin);
    return js_boolean(watch_report_resumed(waiter, js_to_number(js_arg(args, 0))));
}

static js_value number_test(js_args args)
{
    g_autofree char *name = js_to_c_string(js_arg(args, 0), NULL);
    return name ? js_number(g_quark_from_string(name)) : NULL;
}

static js_value watches_one_thread(js_args args)
{
    (void)args;
    return js_boolean(watch_is_on() && !watch_follows_launches());
}

static bool add_lineages(js_value exports)
{
    return js_set(exports, "lineages",
                  js_buffer_over(watch_lineages(), sizeof(shared_lineages), NULL, NULL));
}

static const binding_function functions[] = {
    {"serveStacks", serve_stacks},
    {"findLineage", find_lineage},
    {"reportAwait", report_await},
    {"reportThen", report_then},
    {"numberTest", number_test},
    {"watchesOneThread", watches_one_thread},
    {0},
};

BINDING("origins", functions, add_lineages);
