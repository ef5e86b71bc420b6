/* What the engine's Math gets wrong on exact cases. lib/internal/realm_fixes.js has the rest. */
#include "runtime/binding.h"

#include <math.h>

/*
 * The engine imports this name, and the loader finds the program's first. glibc's own is up to
 * three units out in the last place, so the root of a cube was not whole.
 */
__attribute__((used, visibility("default"))) double cbrt(double x)
{
    return (double)cbrtl(x);
}

static js_value power(js_args args)
{
    return js_number(pow(js_to_number(js_arg(args, 0)), js_to_number(js_arg(args, 1))));
}

static const binding_function functions[] = {{"pow", power}, {0}};

BINDING("math", functions, NULL);
