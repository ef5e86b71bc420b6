/* What a descriptor that is a terminal can tell. */
#include "runtime/binding.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <unistd.h>

static js_value is_terminal(js_args args)
{
    return js_boolean(isatty(js_to_int(js_arg(args, 0))));
}

static js_value window_size(js_args args)
{
    struct winsize size;
    if (ioctl(js_to_int(js_arg(args, 0)), TIOCGWINSZ, &size) < 0)
        return js_int(-errno);
    const js_value pair[] = {js_int(size.ws_col), js_int(size.ws_row)};
    return js_array(pair, 2);
}

static const binding_function functions[] = {
    {"isTerminal", is_terminal},
    {"windowSize", window_size},
    {0},
};

BINDING("terminal", functions, NULL);
