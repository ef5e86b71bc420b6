/* The loop's clock, in milliseconds since the runtime began. */
#include "record/steer.h"
#include "runtime/binding.h"
#include "runtime/runtime.h"

#include <glib.h>
#include <math.h>
#include <stdatomic.h>

static double since_start_ms(uint64_t time_ns)
{
    return (double)(time_ns - runtime_get_times()->start_ns) / 1e6;
}

static js_value now_ms(js_args args)
{
    (void)args;
    steer_note_clock_read();
    return js_number(since_start_ms(rondo_loop_clock_ns(runtime_loop())));
}

static js_value idle_ms(js_args args)
{
    (void)args;
    return js_number((double)rondo_loop_idle_ns(runtime_loop()) / 1e6);
}

static js_value milestone_ms(js_args args)
{
    const runtime_times *times = runtime_get_times();
    const uint64_t all_ns[] = {times->engine_start_ns, times->engine_ready_ns, times->booted_ns,
                               times->loop_start_ns, times->loop_end_ns};
    uint64_t index = (uint64_t)js_to_int64(js_arg(args, 0));
    bool has_come = index < G_N_ELEMENTS(all_ns) && all_ns[index];
    return js_number(has_come ? since_start_ms(all_ns[index]) : -1);
}

static js_value sleep_ms(js_args args)
{
    double duration_ms = js_to_number(js_arg(args, 0));
    if (duration_ms > 0)
        rondo_loop_sleep(runtime_loop(), (uint64_t)(MIN(duration_ms, INT32_MAX) * 1e6));
    return js_undefined();
}

static double virtual_date_ms(void)
{
    int64_t whole_ms = steer_current()->date_ns() / 1000000;
    return (double)whole_ms;
}

static js_value date_ms(js_args args)
{
    (void)args;
    steer_note_clock_read();
    return steer_current() ? js_number(virtual_date_ms()) : js_undefined();
}

static js_value next_random(js_args args)
{
    return js_number(steer_current()->random(js_is_true(js_arg(args, 0))));
}

/* The same for every thread, to the last digit. */
static double real_origin_ms(double elapsed_ms)
{
    static _Atomic double origin_ms;
    double unset = 0;
    atomic_compare_exchange_strong(&origin_ms, &unset,
                                   (double)g_get_real_time() / 1e3 - elapsed_ms);
    return origin_ms;
}

static bool set_origin(js_value exports)
{
    const steerer *steered = steer_current();
    double elapsed_ms = since_start_ms(rondo_loop_clock_ns(runtime_loop()));
    double origin_ms = steered ? virtual_date_ms() - floor(elapsed_ms) : real_origin_ms(elapsed_ms);
    return js_set(exports, "originMs", js_number((double)runtime_get_times()->start_ns / 1e6)) &&
           js_set(exports, "timeOrigin", js_number(origin_ms));
}

/* A process that is only there to be forked has no loop. */
static bool extend(js_value exports)
{
    const steerer *steered = steer_current();
    return (!runtime_loop() || set_origin(exports)) &&
           js_set(exports, "random",
                  steered && steered->random ? js_function("random", next_random) : js_undefined());
}

static const binding_function functions[] = {
    {"nowMs", now_ms},   {"idleMs", idle_ms}, {"milestoneMs", milestone_ms},
    {"sleep", sleep_ms}, {"dateMs", date_ms}, {0},
};

BINDING("clock", functions, extend);
