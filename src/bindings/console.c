/* What the console must know of its output without loading process or a stream. */
#include "runtime/binding.h"

#include <stdlib.h>
#include <unistd.h>

static js_value may_show_colors(js_args args)
{
    return js_boolean(getenv("FORCE_COLOR") || isatty(js_to_int(js_arg(args, 0))));
}

static const binding_function functions[] = {{"mayShowColors", may_show_colors}, {0}};

BINDING("console", functions, NULL);
