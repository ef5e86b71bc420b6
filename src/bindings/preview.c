/* Hidden state that util.inspect shows. */
#include "engine/previews.h"
#include "runtime/binding.h"

static js_value proxy_handler(js_args args)
{
    return js_proxy_handler(js_arg(args, 0));
}

static js_value copy_iterator(js_args args)
{
    return js_int(js_copy_iterator(js_arg(args, 0), js_arg(args, 1)));
}

static const binding_function functions[] = {
    {"proxyHandler", proxy_handler},
    {"copyIterator", copy_iterator},
    {0},
};

BINDING("preview", functions, NULL);
