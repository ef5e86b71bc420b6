/* Timers and immediates. */
#include "record/watch.h"
#include "runtime/binding.h"
#include "runtime/immediates.h"
#include "runtime/ordering.h"

static task_slot slot_in(js_args args)
{
    return js_to_int(js_arg(args, 0));
}

static js_value slot_or_throw(task_slot slot)
{
    return slot == NO_TASK ? js_throw_out_of_memory() : js_int(slot);
}

static js_value next(js_args args)
{
    (void)args;
    task_slot slot = tasks_next();
    return slot == TASK_THREW ? NULL : js_int(slot);
}

static uint64_t read_clock_ms(void)
{
    /* A schedule may let time pass after the timer before this one. */
    if (watch_is_on())
        watch_flush();
    return rondo_loop_update_time(runtime_loop());
}

static js_value now(js_args args)
{
    (void)args;
    return js_number((double)read_clock_ms());
}

static js_value start_timer(js_args args)
{
    double delay_ms = js_to_number(js_arg(args, 1));
    js_value start = js_arg(args, 2);
    uint64_t start_ms = js_is_number(start) ? (uint64_t)js_to_int64(start) : read_clock_ms();
    return slot_or_throw(runtime_ordering()->timers->start(
        slot_in(args), delay_ms >= 1 && delay_ms <= INT32_MAX ? delay_ms : 1, start_ms,
        js_is_true(js_arg(args, 3)), js_is_true(js_arg(args, 4))));
}

static js_value cancel_timer(js_args args)
{
    runtime_ordering()->timers->cancel(slot_in(args));
    return js_undefined();
}

static js_value reference_timer(js_args args)
{
    runtime_ordering()->timers->set_referenced(slot_in(args), js_is_true(js_arg(args, 1)));
    return js_undefined();
}

static js_value timer_count(js_args args)
{
    (void)args;
    return js_number((double)runtime_ordering()->timers->referenced_count());
}

static js_value add_immediate(js_args args)
{
    (void)args;
    return slot_or_throw(immediates_add());
}

static js_value add_immediate_ahead(js_args args)
{
    (void)args;
    return slot_or_throw(immediates_add_ahead());
}

static js_value cancel_immediate(js_args args)
{
    immediates_cancel(slot_in(args));
    return js_undefined();
}

static js_value reference_immediate(js_args args)
{
    immediates_set_referenced(slot_in(args), js_is_true(js_arg(args, 1)));
    return js_undefined();
}

static js_value immediate_count(js_args args)
{
    (void)args;
    return js_number((double)immediates_referenced_count());
}

static const binding_function functions[] = {
    {"next", next},
    {"now", now},
    {"startTimer", start_timer},
    {"cancelTimer", cancel_timer},
    {"referenceTimer", reference_timer},
    {"timerCount", timer_count},
    {"addImmediate", add_immediate},
    {"addImmediateAhead", add_immediate_ahead},
    {"cancelImmediate", cancel_immediate},
    {"referenceImmediate", reference_immediate},
    {"immediateCount", immediate_count},
    {0},
};

BINDING("tasks", functions, NULL);
