/* Scripts, contexts and time limits, for lib/vm.js. */
#include "engine/contexts.h"
#include "cache_code.h"
#include "runtime/binding.h"
#include "runtime/runtime.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>

static js_value create(js_args args)
{
    return js_context_new(js_is_true(js_arg(args, 0)), js_arg(args, 1));
}

static js_value list(js_args args)
{
    (void)args;
    return js_list_contexts();
}

static js_value set_sandbox(js_args args)
{
    return js_set_sandbox(js_arg(args, 0), js_arg(args, 1));
}

static js_value queue_jobs(js_args args)
{
    return js_queue_jobs_in(js_arg(args, 0), js_arg(args, 1));
}

static js_value divert_thenables(js_args args)
{
    return js_divert_thenables_in(js_arg(args, 0), js_arg(args, 1), js_arg(args, 2),
                                  js_arg(args, 3));
}

static js_value exchange_bodies(js_args args)
{
    return js_exchange_bodies(js_arg(args, 0), js_arg(args, 1));
}

static js_value evaluate(js_args args)
{
    char *url = js_to_c_string(js_arg(args, 2), NULL);
    int first_line = js_to_int(js_arg(args, 3));
    js_value result =
        url ? code_cache_evaluate(js_arg(args, 0), js_arg(args, 1), url, first_line) : NULL;
    free(url);
    return result;
}

static js_value forbid_eval(js_args args)
{
    return js_forbid_eval_in(js_arg(args, 0));
}

typedef struct {
    double deadline_us;
    bool heeds_sigint;
    const char *ending;
} run_limits;

static atomic_bool got_sigint;

static void note_sigint(int number)
{
    (void)number;
    got_sigint = true;
}

static bool is_over(void *data)
{
    run_limits *limits = data;
    if (limits->heeds_sigint && atomic_exchange(&got_sigint, false))
        limits->ending = "interrupted";
    else if ((double)g_get_monotonic_time() >= limits->deadline_us)
        limits->ending = "timeout";
    return limits->ending != NULL;
}

static js_value call_limited(js_args args)
{
    run_limits limits = {
        .deadline_us = (double)g_get_monotonic_time() + js_to_number(js_arg(args, 1)) * 1000,
        .heeds_sigint = js_is_true(js_arg(args, 2)) && !runtime_is_worker(),
    };
    const struct sigaction ours = {.sa_handler = note_sigint, .sa_flags = SA_RESTART};
    struct sigaction previous;
    if (limits.heeds_sigint && sigaction(SIGINT, &ours, &previous) != 0)
        return js_throw_error("Error", "Cannot listen for SIGINT: %s", g_strerror(errno));

    js_value result = js_call_until(js_arg(args, 0), is_over, &limits);

    if (limits.heeds_sigint) {
        (void)sigaction(SIGINT, &previous, NULL);
        /* It came too late to stop the call, and still must not be lost. */
        if (atomic_exchange(&got_sigint, false))
            limits.ending = "interrupted";
    }
    return result && limits.ending ? js_string(limits.ending) : result;
}

static const binding_function functions[] = {
    {"create", create},
    {"list", list},
    {"setSandbox", set_sandbox},
    {"queueJobs", queue_jobs},
    {"divertThenables", divert_thenables},
    {"exchangeBodies", exchange_bodies},
    {"evaluate", evaluate},
    {"forbidEval", forbid_eval},
    {"callLimited", call_limited},
    {0},
};

BINDING("contexts", functions, NULL);
