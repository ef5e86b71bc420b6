/* The engine's own errors, for lib/internal/error_constructors.js. */
#include "runtime/binding.h"
#include "wording.h"

static js_value adopt_engine_errors(js_args args)
{
    js_adopt_errors(wording_of, js_arg(args, 0), js_arg(args, 1), js_arg(args, 2));
    return js_undefined();
}

static js_value throw_site(js_args args)
{
    return js_throw_site(js_arg(args, 0));
}

static const binding_function functions[] = {
    {"adoptEngineErrors", adopt_engine_errors},
    {"throwSite", throw_site},
    {0},
};

BINDING("errors", functions, NULL);
