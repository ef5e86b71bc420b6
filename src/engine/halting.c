/*
 * Ending an engine's JavaScript, or one call, by an exception that no catch or finally sees. The
 * flag is tested after each native, and every 10 ms of processor time by the watchdog. That reaches
 * only code entered after it was made, so it is made at start, unarmed, which adds about 30 ns to a
 * call from C.
 */
#include "internals.h"

#include <math.h>

/* Of the thread's own processor time, in seconds. */
#define CHECK_INTERVAL 0.01

typedef struct call_limit {
    bool (*is_over)(void *data);
    void *data;
    struct call_limit *outer;
} call_limit;

static void find_reached_limit(void)
{
    for (call_limit *limit = engine.limits; limit && !engine.reached; limit = limit->outer)
        if (limit->is_over(limit->data))
            engine.reached = limit;
}

static bool on_time_limit(JSContextRef context, void *data)
{
    (void)context;
    (void)data;
    if (engine.heap_limit.is_suspect)
        heap_limit_settle();
    if (js_is_halted())
        return true;
    if (engine.sampler)
        sampling_take();
    halting_update();
    find_reached_limit();
    /* Returning true would leave a request to terminate, which goes on to end the caller too. */
    if (engine.reached)
        halting_throw();
    return false;
}

/* A limit reaches running code only if the engine had a watchdog when that code was entered. */
void halting_update(void)
{
    double seconds = engine.halt || engine.limits ? CHECK_INTERVAL : INFINITY;
    if (engine.sampler && engine.sampler->interval_s < seconds)
        seconds = engine.sampler->interval_s;
    if (engine.heap_limit.is_suspect)
        seconds = 0;
    JSContextGroupSetExecutionTimeLimit(engine.vm, seconds, on_time_limit, NULL);
}

js_value js_call_until(js_value function, bool (*is_over)(void *data), void *data)
{
    call_limit limit = {is_over, data, engine.limits};
    /* Only the outermost call sets the timer, or a run of short inner ones would keep resetting it.
     */
    bool sets_timer = !engine.limits && !engine.halt && !engine.sampler;
    engine.limits = &limit;
    if (sets_timer)
        halting_update();
    js_value result = js_call(function, JS_NO_ARGS);
    engine.limits = limit.outer;
    if (sets_timer)
        halting_update();
    if (engine.reached != &limit)
        return result;
    engine.reached = NULL;
    js_take_exception();
    return js_undefined();
}

/* The time limit starts afresh at each entry from C, so a chain of microtasks must be one entry. */
static js_value drain_in_one_entry(js_args args)
{
    (void)args;
    if (!js_is_halted())
        internals_drain_microtasks();
    return js_undefined();
}

bool js_halt_when(const atomic_bool *flag)
{
    engine.drain = js_function("drain", drain_in_one_entry);
    if (!engine.drain)
        return false;
    engine.halt = flag;
    /* Another thread cannot set the limit, so it is always on. */
    halting_update();
    return true;
}

bool js_is_halted(void)
{
    return engine.halt && *engine.halt;
}

void halting_throw(void)
{
    internals_throw(jsc_termination(engine.vm));
}

bool halting_poll(void)
{
    find_reached_limit();
    if (!engine_is_halted())
        return false;
    halting_throw();
    return true;
}

void halting_abandon_microtasks(void)
{
    jsc_delay_microtasks(&engine.vm);
}

void js_run_microtasks(void)
{
    if (engine.drain)
        JSObjectCallAsFunction(engine.context, (JSObjectRef)engine.drain, NULL, 0, NULL, NULL);
    else
        internals_drain_microtasks();
}
