/* Interrupting JavaScript to see where it is. The watchdog of halting.c does the interrupting. */
#include "internals.h"

static void (*sampled_run)(void);

void js_set_sampler(const js_sampler *sampler)
{
    engine.sampler = sampler;
}

static js_value run_inside(js_args args)
{
    (void)args;
    sampled_run();
    return js_undefined();
}

/*
 * An armed watchdog makes a system call at each outermost entry to the engine, which every callback
 * and microtask would be, and counts afresh from there. So the whole run is one entry.
 */
void js_run_sampled(void (*run)(void))
{
    js_value entry = engine.sampler ? js_function("", run_inside) : NULL;
    if (!entry) {
        run();
        return;
    }
    sampled_run = run;
    js_call(entry, JS_NO_ARGS);
}

void sampling_take(void)
{
    static bool is_taking;
    if (is_taking || engine_is_halted())
        return;
    *engine.sampler->is_wanted = false;
    /* The engine also interrupts where it tests for an exception, which any API call would take. */
    js_value thrown = NULL;
    JSValueToNumber(engine.context, js_int(0), &thrown);
    if (thrown) {
        internals_throw(thrown);
        return;
    }
    is_taking = true;
    engine.sampler->take();
    is_taking = false;
}
