/* A page's tasks. Each function that makes one returns its id. */
#include "runtime/binding.h"
#include "runtime/browser/idle.h"
#include "runtime/browser/page_timers.h"
#include "runtime/browser/queues.h"
#include "runtime/browser/rendering.h"
#include "runtime/browser/scheduler.h"

static uint32_t delay_in(js_value value)
{
    int64_t delay_ms = js_to_int64(value);
    return (uint32_t)CLAMP(delay_ms, 0, UINT32_MAX);
}

static task_priority priority_in(js_value value)
{
    int priority = js_to_int(value);
    return priority >= 0 && priority < PRIORITY_COUNT ? priority : PRIORITY_NORMAL;
}

static js_value added(const page_task *task)
{
    scheduler_wake();
    return js_number((double)task->id);
}

static js_value post(js_args args)
{
    g_autofree char *kind = js_to_c_string(js_arg(args, 0), NULL);
    if (!kind)
        return NULL;
    page_task *task = page_task_new(g_intern_string(kind));
    task->priority = priority_in(js_arg(args, 1));
    uint32_t delay_ms = delay_in(js_arg(args, 2));
    if (delay_ms > 0)
        page_timer_delay(task, delay_ms);
    else
        queues_post(task);
    return added(task);
}

static js_value expect(js_args args)
{
    g_autofree char *kind = js_to_c_string(js_arg(args, 0), NULL);
    g_autofree char *name = kind ? js_to_c_string(js_arg(args, 1), NULL) : NULL;
    if (!name)
        return NULL;
    bool is_input = kind_named(kind) == KIND_CLICK;
    if (is_input)
        watch_forget_origin();
    page_task *task = page_task_new(g_intern_string(kind));
    task->is_input = is_input;
    watch_set_resource(&task->source, ROLE_NONE,
                       &(source_resource){.type = RESOURCE_NAMED, .name = name});
    uint32_t usual_ms = delay_in(js_arg(args, 2));
    uint32_t delay_ms = steer_arrival_delay_ms(&task->source, usual_ms);
    if (watch_is_on())
        watch_flush();
    uint64_t deadline_ns = page_now_ns() + (uint64_t)delay_ms * NS_PER_MS;
    page_task_report_deadline(task, delay_ms, deadline_ns);
    /* What is late comes behind all that is due with it. */
    queues_post_at(task, deadline_ns, !is_input && delay_ms <= usual_ms);
    return added(task);
}

static js_value start_timer(js_args args)
{
    return added(page_timer_start(delay_in(js_arg(args, 0)), js_is_true(js_arg(args, 1))));
}

static js_value request_frame(js_args args)
{
    (void)args;
    return added(rendering_request());
}

static js_value request_idle(js_args args)
{
    return added(idle_request(delay_in(js_arg(args, 0))));
}

static js_value set_priority(js_args args)
{
    page_task *task = page_task_find(js_to_int64(js_arg(args, 0)));
    if (task)
        queues_set_priority(task, priority_in(js_arg(args, 1)));
    return js_undefined();
}

static js_value cancel(js_args args)
{
    page_task *task = page_task_find(js_to_int64(js_arg(args, 0)));
    if (task) {
        page_task_free(task);
        rendering_drop_if_unwanted();
        scheduler_wake();
    }
    return js_undefined();
}

static const binding_function functions[] = {
    {"post", post},
    {"expect", expect},
    {"startTimer", start_timer},
    {"requestFrame", request_frame},
    {"requestIdle", request_idle},
    {"setPriority", set_priority},
    {"cancel", cancel},
    {0},
};

BINDING("page", functions, NULL);
