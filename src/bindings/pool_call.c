#include "bindings/pool_call.h"

#include "runtime/runtime.h"

#include <string.h>

static bool take_step(rondo_work *work)
{
    pool_call *call = (pool_call *)work;
    return call->kind->step(call);
}

static void discard(pool_call *call)
{
    cause_end(&call->cause);
    js_release(call->callback);
    js_release(call->kept);
    call->kind->release(call);
}

/* Only a runtime that is shutting down cancels a call, and nothing is left to hear of it. */
static void call_back(rondo_work *work, int status)
{
    pool_call *call = (pool_call *)work;
    if (status == 0)
        runtime_callback_for(call->cause, call->callback, js_undefined(),
                             JS_ARGS(call->kind->result(call)));
    discard(call);
}

static js_value run_here(pool_call *call)
{
    watch_report_blocking_call(true);
    while (call->kind->step(call))
        continue;
    watch_report_blocking_call(false);
    js_value result = call->kind->result(call);
    call->kind->release(call);
    return result;
}

js_value pool_call_run(pool_call *call)
{
    if (!pool_call_is_async(call))
        return run_here(call);
    call->cause = NO_CAUSE;
    js_hold(call->callback);
    if (call->kept)
        js_hold(call->kept);
    const char *name = call->name;
    int status = (call->slow ? rondo_work_submit_slow : rondo_work_submit)(
        runtime_loop(), &call->work, name, take_step, call_back);
    if (call->touches.type != RESOURCE_NONE) {
        watch_set_resource(&call->work.source, ROLE_NONE, &call->touches);
        resource_clear(&call->touches);
    }
    if (status == 0) {
        call->cause = cause_begin(name, NULL);
        return js_undefined();
    }
    discard(call);
    return js_throw_error("Error", "Cannot start %s: %s", name, strerror(-status));
}
