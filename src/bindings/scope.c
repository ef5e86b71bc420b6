/* What the drain and the program's end need from lib/. */
#include "runtime/scope.h"
#include "runtime/binding.h"

static js_value set_hook(js_args args)
{
    int hook = js_to_int(js_arg(args, 0));
    if (hook >= 0 && hook < HOOK_COUNT)
        scope_set_hook(hook, js_arg(args, 1));
    return js_undefined();
}

static js_value listen_for_rejections(js_args args)
{
    if (js_is_function(js_arg(args, 0)))
        js_on_unhandled_rejection(js_arg(args, 0));
    return js_undefined();
}

static js_value drain(js_args args)
{
    (void)args;
    return scope_drain() ? js_undefined() : NULL;
}

static js_value expect_chore(js_args args)
{
    runtime_expect_chore(js_is_true(js_arg(args, 0)));
    return js_undefined();
}

static js_value set_exit_status(js_args args)
{
    runtime_set_exit_status(js_to_int(js_arg(args, 0)));
    return js_undefined();
}

static js_value exit_now(js_args args)
{
    runtime_stop(js_to_int(js_arg(args, 0)));
    return js_undefined();
}

static bool extend(js_value exports)
{
    static const char *const hook_names[HOOK_COUNT] = {
        [HOOK_UNCAUGHT] = "UNCAUGHT",
        [HOOK_BEFORE_EXIT] = "BEFORE_EXIT",
        [HOOK_EXIT] = "EXIT",
        [HOOK_RUN_TICKS] = "RUN_TICKS",
        [HOOK_REPORT_REJECTIONS] = "REPORT_REJECTIONS",
        [HOOK_RUN_TASKS] = "RUN_TASKS",
        [HOOK_RUN_PAGE_TASK] = "RUN_PAGE_TASK",
        [HOOK_BEGIN_CAUSE] = "BEGIN_CAUSE",
        [HOOK_END_CAUSE] = "END_CAUSE",
        [HOOK_ENTER_CAUSE] = "ENTER_CAUSE",
        [HOOK_LEAVE_CAUSE] = "LEAVE_CAUSE",
    };
    for (int hook = 0; hook < HOOK_COUNT; hook++)
        if (!js_set(exports, hook_names[hook], js_int(hook)))
            return false;
    return js_set(exports, "flags",
                  js_buffer_over(scope_get_flags(), sizeof(scope_flags), NULL, NULL));
}

static const binding_function functions[] = {
    {"setHook", set_hook},
    {"listenForRejections", listen_for_rejections},
    {"drain", drain},
    {"expectChore", expect_chore},
    {"setExitStatus", set_exit_status},
    {"exit", exit_now},
    {0},
};

BINDING("scope", functions, extend);
