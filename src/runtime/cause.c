#include "cause.h"

#include "scope.h"

/* A hook fails only if the stack is full or the engine halted, which the caller soon meets too. */
static js_value call_hook(scope_hook hook, js_args args)
{
    js_value result = js_call(scope_get_hook(hook), args);
    if (!result)
        js_take_exception();
    return result;
}

static cause begin(const char *name, js_value owner, js_value trigger)
{
    if (!scope_get_hook(HOOK_BEGIN_CAUSE))
        return NO_CAUSE;
    js_value made =
        call_hook(HOOK_BEGIN_CAUSE, JS_ARGS(js_string(name), owner ? owner : js_undefined(),
                                            trigger ? trigger : js_undefined()));
    return (cause){js_hold(made)};
}

cause cause_begin(const char *name, js_value owner)
{
    return begin(name, owner, NULL);
}

cause cause_begin_on(const char *name, js_value handle_owner)
{
    return begin(name, NULL, handle_owner);
}

void cause_end(cause *ended)
{
    js_value value = ended->value;
    *ended = NO_CAUSE;
    if (value && scope_get_hook(HOOK_END_CAUSE))
        call_hook(HOOK_END_CAUSE, JS_ARGS(value));
    js_release(value);
}

void cause_enter(cause entered)
{
    if (scope_get_hook(HOOK_ENTER_CAUSE))
        call_hook(HOOK_ENTER_CAUSE, JS_ARGS(entered.value ? entered.value : js_undefined()));
}

void cause_leave(void)
{
    if (scope_get_hook(HOOK_LEAVE_CAUSE))
        call_hook(HOOK_LEAVE_CAUSE, JS_NO_ARGS);
}
