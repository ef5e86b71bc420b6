/* Ending an engine's JavaScript for good, by an exception that no catch or finally sees. */
#include "internals.h"

/* Of the thread's own processor time, in seconds. */
#define CHECK_INTERVAL 0.01

typedef bool limit_callback(JSContextRef, void *data);
void JSContextGroupSetExecutionTimeLimit(JSContextGroupRef, double seconds, limit_callback *,
                                         void *data);
js_value jsc_termination(JSContextGroupRef) __asm__("_ZN3JSC2VM26ensureTerminationExceptionEv");

static bool on_time_limit(JSContextRef context, void *data)
{
    (void)context;
    if (js_is_halted())
        return true;
    JSContextGroupSetExecutionTimeLimit(engine.vm, CHECK_INTERVAL, on_time_limit, data);
    return false;
}

/* The time limit starts afresh at each entry from C, so a chain of microtasks must be one entry. */
static js_value drain_in_one_entry(js_args args)
{
    (void)args;
    /* With the termination pending, the engine drops the microtasks that it would run. */
    if (js_is_halted())
        halting_throw();
    internals_drain_microtasks();
    return js_undefined();
}

bool js_halt_when(const atomic_bool *flag)
{
    engine.drain = js_function("drain", drain_in_one_entry);
    if (!engine.drain)
        return false;
    engine.halt = flag;
    /* Setting the limit does not reach code that is already running, so it is always on. */
    JSContextGroupSetExecutionTimeLimit(engine.vm, CHECK_INTERVAL, on_time_limit, NULL);
    return true;
}

bool js_is_halted(void)
{
    return engine_is_halted();
}

void halting_throw(void)
{
    internals_throw(jsc_termination(engine.vm));
}

void js_run_microtasks(void)
{
    if (engine.drain)
        JSObjectCallAsFunction(engine.context, (JSObjectRef)engine.drain, NULL, 0, NULL, NULL);
    else
        internals_drain_microtasks();
}
