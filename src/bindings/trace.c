/* What only JavaScript can tell the trace: ticks, microtasks, calls and errors. */
#include "runtime/binding.h"
#include "runtime/trace/frames.h"
#include "runtime/trace/recorder.h"
#include "runtime/trace/steps.h"

enum { MAX_NAME_SIZE = 128 };

typedef struct {
    char text[MAX_NAME_SIZE];
} short_text;

static short_text short_text_of(js_value string)
{
    short_text copy;
    copy.text[js_text_write_utf8(js_text_of(string), copy.text, MAX_NAME_SIZE - 1, NULL)] = '\0';
    return copy;
}

static int int_arg(js_args args, size_t index)
{
    return js_to_int(js_arg(args, index));
}

static js_value open_steps(js_args args)
{
    steps_open(js_arg(args, 0), recorder_settings()->has_calls);
    return js_undefined();
}

static js_value marker_ran(js_args args)
{
    (void)args;
    steps_marker_ran();
    return js_undefined();
}

static js_value define_file(js_args args)
{
    size_t size;
    g_autofree char *path = js_to_c_string(js_arg(args, 0), NULL);
    g_autofree char *text = js_to_c_string(js_arg(args, 1), &size);
    watch_flush();
    return path && text ? js_int(event_file_id(path, text, size)) : NULL;
}

static js_value define_function(js_args args)
{
    place at = {int_arg(args, 1), int_arg(args, 2), int_arg(args, 3)};
    return js_int(frames_define_function(short_text_of(js_arg(args, 0)).text, at));
}

/* ---- Jobs. JavaScript knows one by twice its id, plus one if it has been queued. ---- */

static js_value number_of(job made)
{
    return js_number((double)(made.id * 2 + made.is_queued));
}

static js_value make_job(js_args args, const char *kind, int queue, job_traits traits)
{
    if (events_are_over())
        return js_int(0);
    short_text name = short_text_of(js_arg(args, 0));
    place at = frames_place();
    if (at.line == 0 && !traits.is_built_in)
        at = event_place_of(call_stack_capture());
    return number_of(job_make(kind, name.text[0] ? name.text : NULL, at, queue, traits));
}

static js_value make_tick(js_args args)
{
    return make_job(args, "nextTick", QUEUE_TICKS,
                    (job_traits){.is_ready = true, .is_built_in = js_is_true(js_arg(args, 1))});
}

static js_value make_built_in_tick(js_args args)
{
    (void)args;
    job_traits traits = {.is_ready = true, .is_built_in = true};
    return events_are_over()
               ? js_int(0)
               : number_of(job_make("nextTick", NULL, (place){0}, QUEUE_TICKS, traits));
}

static js_value program_calls_next_tick(js_args args)
{
    (void)args;
    const call_stack *stack = call_stack_capture();
    return js_boolean(stack && g_str_equal(stack->callee, "nextTick"));
}

static js_value make_microtask(js_args args)
{
    return make_job(args, short_text_of(js_arg(args, 1)).text, QUEUE_MICROTASKS,
                    (job_traits){.is_ready = js_is_true(js_arg(args, 2))});
}

static js_value begin_job(js_args args)
{
    int64_t number = js_to_int64(js_arg(args, 0));
    int queue = js_is_true(js_arg(args, 1)) ? QUEUE_TICKS : QUEUE_MICROTASKS;
    if (!events_are_over())
        job_begin((job){number / 2, number % 2}, queue);
    return js_undefined();
}

static js_value let_job_end(js_args args)
{
    (void)args;
    step_let_end();
    return js_undefined();
}

static js_value name_callback(js_args args)
{
    watch_name_function(short_text_of(js_arg(args, 0)).text);
    return js_undefined();
}

static js_value note_error(js_args args)
{
    g_autofree char *message = js_to_c_string(js_arg(args, 1), NULL);
    g_autofree char *path = js_to_c_string(js_arg(args, 3), NULL);
    if (!message || !path)
        return NULL;
    place at = {path[0] ? event_file_id(path, NULL, 0) : 0, int_arg(args, 4), int_arg(args, 5)};
    recorder_note_error(short_text_of(js_arg(args, 0)).text, message, at,
                        js_is_true(js_arg(args, 2)));
    return js_undefined();
}

/* ---- Probes. Those inside an expression return their last argument. ---- */

static frame_token token_in(js_args args)
{
    return js_to_int64(js_arg(args, 0));
}

static js_value enter(js_args args)
{
    return js_number((double)frames_enter(int_arg(args, 0)));
}

static js_value line(js_args args)
{
    frames_line(token_in(args), int_arg(args, 1), int_arg(args, 2));
    return js_undefined();
}

static js_value leave(js_args args)
{
    frames_leave(token_in(args));
    return js_undefined();
}

static js_value resume(js_args args)
{
    frames_resume(token_in(args));
    return js_arg(args, 1);
}

static js_value pause_at_yield(js_args args)
{
    frames_yield(token_in(args));
    return js_arg(args, 1);
}

static js_value pause_at_await(js_args args)
{
    frames_await(token_in(args), int_arg(args, 1), int_arg(args, 2), js_is_true(js_arg(args, 3)));
    return js_undefined();
}

static bool extend(js_value exports)
{
    return js_set(exports, "hasCalls", js_boolean(recorder_settings()->has_calls)) &&
           js_set(exports, "hasPackageCalls", js_boolean(recorder_settings()->has_package_calls));
}

static const binding_function functions[] = {
    {"open", open_steps},
    {"markerRan", marker_ran},
    {"defineFile", define_file},
    {"defineFunction", define_function},
    {"makeTick", make_tick},
    {"makeBuiltInTick", make_built_in_tick},
    {"programCallsNextTick", program_calls_next_tick},
    {"makeMicrotask", make_microtask},
    {"beginJob", begin_job},
    {"letJobEnd", let_job_end},
    {"nameCallback", name_callback},
    {"noteError", note_error},
    {"enter", enter},
    {"line", line},
    {"leave", leave},
    {"resume", resume},
    {"pauseAtYield", pause_at_yield},
    {"pauseAtAwait", pause_at_await},
    {0},
};

BINDING("trace", functions, extend);
