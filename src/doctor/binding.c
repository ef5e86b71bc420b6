/* What only JavaScript can tell the doctor: awaits, chains of jobs, and streams' buffers. */
#include "arguments.h"
#include "busy_time.h"
#include "doctor.h"
#include "growth.h"
#include "stretches.h"

static const js_box_class growth_class = {"growth", g_free, sizeof(growth)};

static js_value open_chains(js_args args)
{
    return js_buffer_over(samples_open_chains(js_arg(args, 0)), sizeof(chain_flags), NULL, NULL);
}

static js_value define_place(js_args args)
{
    const char *function = interned_arg(args, 0);
    if (!function)
        return NULL;
    return js_int(call_stack_number(call_stack_at(function, js_arg(args, 1))));
}

static js_value current_place(js_args args)
{
    (void)args;
    const call_stack *stack = call_stack_capture();
    return js_int(call_stack_number(stack ? watch_origin_of(stack) : NULL));
}

static js_value ask_sample(js_args args)
{
    (void)args;
    samples_ask();
    return js_undefined();
}

static js_value note_blocking_call(js_args args)
{
    watch_report_blocking_call(js_is_true(js_arg(args, 0)));
    return js_undefined();
}

static js_value probe_spin(js_args args)
{
    doctor_lock();
    busy_note_spin(js_is_true(js_arg(args, 0)) ? stretch_began_ns() : 0);
    /* With little of the processor, the loop could end before the watchdog came. */
    if (stretch_needs_sample(real_now_ns()))
        samples_ask();
    doctor_unlock();
    return js_arg(args, 0);
}

static js_value note_progress(js_args args)
{
    (void)args;
    samples_note_progress();
    return js_undefined();
}

static js_value note_queuer(js_args args)
{
    source_kind queued = (source_kind)CLAMP(js_to_int(js_arg(args, 1)), 0, KIND_COUNT - 1);
    doctor_lock();
    stretch_note_queuer(place_arg(args, 0), queued);
    doctor_unlock();
    return js_undefined();
}

static js_value is_pending(js_args args)
{
    js_promise_details promise;
    if (!js_inspect_promise(js_arg(args, 0), &promise))
        return js_undefined();
    return js_boolean(promise.state == JS_PENDING);
}

static js_value begin_growth(js_args args)
{
    growth model = {.form = (backlog_form)CLAMP(js_to_int(js_arg(args, 0)), 0, BACKLOG_ARRAY),
                    .subject = interned_arg(args, 1),
                    .is_in_bytes = js_is_true(js_arg(args, 2))};
    return model.subject ? js_box(&growth_class, g_memdup2(&model, sizeof model)) : NULL;
}

static js_value step_growth(js_args args)
{
    growth *spell = js_unbox(js_arg(args, 0), &growth_class);
    uint64_t size = (uint64_t)js_to_int64(js_arg(args, 1));
    if (!spell || !growth_step(spell, size, (uint64_t)js_to_int64(js_arg(args, 2))))
        return js_undefined();
    const call_stack *producer = watch_origin_of(call_stack_capture());
    doctor_lock();
    growth_blame(spell, size, producer);
    doctor_unlock();
    return js_undefined();
}

static bool extend(js_value exports)
{
    return js_set(exports, "WRITES", js_int(BACKLOG_WRITES)) &&
           js_set(exports, "PUSHES", js_int(BACKLOG_PUSHES)) &&
           js_set(exports, "ARRAY", js_int(BACKLOG_ARRAY)) &&
           js_set(exports, "TICK", js_int(KIND_TICK)) &&
           js_set(exports, "REJECTIONS", js_int(KIND_REJECTIONS)) &&
           js_set(exports, "THEN", js_int(KIND_THEN)) &&
           js_set(exports, "MICROTASK", js_int(KIND_QUEUE_MICROTASK));
}

static const binding_function functions[] = {
    {"openChains", open_chains},
    {"definePlace", define_place},
    {"currentPlace", current_place},
    {"askSample", ask_sample},
    {"noteBlockingCall", note_blocking_call},
    {"probeSpin", probe_spin},
    {"noteProgress", note_progress},
    {"noteQueuer", note_queuer},
    {"isPending", is_pending},
    {"beginGrowth", begin_growth},
    {"stepGrowth", step_growth},
    {0},
};

BINDING("doctor", functions, extend);
