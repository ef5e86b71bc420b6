/* The loop's clock, in milliseconds since the runtime began. */
#include "runtime/binding.h"
#include "runtime/runtime.h"

#include <glib.h>

static double since_start_ms(uint64_t time_ns)
{
    return (double)(time_ns - runtime_get_times()->start_ns) / 1e6;
}

static js_value now_ms(js_args args)
{
    (void)args;
    return js_number(since_start_ms(rondo_loop_clock_ns(runtime_loop())));
}

static js_value idle_ms(js_args args)
{
    (void)args;
    return js_number((double)rondo_loop_idle_ns(runtime_loop()) / 1e6);
}

static js_value loop_start_ms(js_args args)
{
    (void)args;
    uint64_t start_ns = runtime_get_times()->loop_start_ns;
    return js_number(start_ns ? since_start_ms(start_ns) : -1);
}

static bool extend(js_value exports)
{
    double elapsed_ms = since_start_ms(rondo_loop_clock_ns(runtime_loop()));
    return js_set(exports, "originMs", js_number((double)runtime_get_times()->start_ns / 1e6)) &&
           js_set(exports, "timeOrigin", js_number((double)g_get_real_time() / 1e3 - elapsed_ms));
}

static const binding_function functions[] = {
    {"nowMs", now_ms},
    {"idleMs", idle_ms},
    {"loopStartMs", loop_start_ms},
    {0},
};

BINDING("clock", functions, extend);
