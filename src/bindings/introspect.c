/* Facts about values that JavaScript cannot ask for. */
#include "runtime/binding.h"

static js_value promise_state(js_args args)
{
    js_promise_details details;
    return js_int(js_inspect_promise(js_arg(args, 0), &details) ? (int)details.state : -1);
}

static js_value promise_result(js_args args)
{
    js_promise_details details;
    return js_inspect_promise(js_arg(args, 0), &details) ? details.result : js_undefined();
}

static js_value promise_is_handled(js_args args)
{
    js_promise_details details;
    return js_boolean(js_inspect_promise(js_arg(args, 0), &details) && details.handled);
}

static js_value proxy_target(js_args args)
{
    return js_proxy_target(js_arg(args, 0));
}

static js_value cell_type(js_args args)
{
    return js_int(js_cell_type(js_arg(args, 0)));
}

static js_value tracks_length(js_args args)
{
    return js_boolean(js_view_tracks_length(js_arg(args, 0)));
}

static js_value named_keys(js_args args)
{
    return js_named_keys(js_arg(args, 0));
}

static const binding_function functions[] = {
    {"namedKeys", named_keys},         {"promiseState", promise_state},
    {"promiseResult", promise_result}, {"promiseIsHandled", promise_is_handled},
    {"proxyTarget", proxy_target},     {"cellType", cell_type},
    {"tracksLength", tracks_length},   {0},
};

BINDING("introspect", functions, NULL);
