/* What the engine's Math gets wrong on exact cases. lib/internal/realm_fixes.js has the rest. */
#include "radix_text.h"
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

/* glibc's, here under its other name, can give more than a tiny argument. */
__attribute__((used, visibility("default"))) double tanh(double x)
{
    return fabs(x) < 0x1p-28 ? x : tanhf64(x);
}

static js_value power(js_args args)
{
    return js_number(pow(js_to_number(js_arg(args, 0)), js_to_number(js_arg(args, 1))));
}

static js_value to_radix(js_args args)
{
    double value = js_to_number(js_arg(args, 0));
    int32_t radix = js_to_int(js_arg(args, 1));
    if (!isfinite(value) || radix < 2 || radix > 36)
        return js_throw_error("RangeError", "The number or its radix is out of range");
    return radix_text(value, radix);
}

static const binding_function functions[] = {{"pow", power}, {"toRadix", to_radix}, {0}};

BINDING("math", functions, NULL);
