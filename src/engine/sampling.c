/* Interrupting JavaScript to see where it is. The watchdog of halting.c does the interrupting. */
#include "internals.h"

void js_set_sampler(const js_sampler *sampler)
{
    engine.sampler = sampler;
}

void sampling_take(void)
{
    static _Thread_local bool is_taking;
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
