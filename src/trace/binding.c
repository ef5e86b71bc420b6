/* What only JavaScript can tell the trace: ticks, microtasks, calls and errors. */
#include "runtime/binding.h"
#include "actors.h"
#include "frames.h"
#include "recorder.h"
#include "steps.h"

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

static place place_from(js_args args, size_t index)
{
    return (place){int_arg(args, index), int_arg(args, index + 1), int_arg(args, index + 2)};
}

static js_value open_steps(js_args args)
{
    steps_open(js_arg(args, 0), traced_actor_settings()->has_calls);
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
    size_t size = 0;
    bool has_text = js_is_string(js_arg(args, 1));
    g_autofree char *path = js_to_c_string(js_arg(args, 0), NULL);
    g_autofree char *text = has_text ? js_to_c_string(js_arg(args, 1), &size) : NULL;
    watch_flush();
    return path && (text || !has_text) ? js_int(event_file_id(path, text, size)) : NULL;
}

static js_value define_function(js_args args)
{
    return js_int(frames_define_function(short_text_of(js_arg(args, 0)).text,
                                         js_is_true(js_arg(args, 1)), place_from(args, 2)));
}

/* ---- Jobs ---- */

static place place_of_job(bool is_built_in)
{
    place at = frames_place();
    return at.line || is_built_in ? at : event_place_of(call_stack_capture());
}

/* A package that the program has called may make one in a runner's callback, which is no step yet.
 */
static bool lists_new_job(void)
{
    if (events_are_over() || steps_leave_out_caller())
        return false;
    if (steps_leave_out_runner())
        step_require(false, "callback");
    return true;
}

static bool lists_new_tick(void)
{
    bool is_listed = lists_new_job();
    if (!is_listed && !events_are_over())
        job_make_unlisted_tick();
    return is_listed;
}

static js_value make_tick(js_args args)
{
    bool is_built_in = js_is_true(js_arg(args, 1));
    if (lists_new_tick())
        job_make_tick(short_text_of(js_arg(args, 0)).text, place_of_job(is_built_in), is_built_in);
    return js_undefined();
}

static js_value make_built_in_tick(js_args args)
{
    (void)args;
    if (lists_new_tick())
        job_make_built_in_tick();
    return js_undefined();
}

static js_value begin_tick(js_args args)
{
    (void)args;
    if (!events_are_over())
        job_begin_tick();
    return js_undefined();
}

static js_value program_calls_next_tick(js_args args)
{
    (void)args;
    const call_stack *stack = call_stack_capture();
    return js_boolean(stack && g_str_equal(stack->callee, "nextTick"));
}

static js_value make_microtask(js_args args)
{
    if (!lists_new_job())
        return js_int(UNLISTED_JOB);
    short_text name = short_text_of(js_arg(args, 0)), kind = short_text_of(js_arg(args, 1));
    bool is_ready = js_is_true(js_arg(args, 2));
    return js_number(
        (double)job_make_microtask(kind.text, name.text, place_of_job(false), is_ready));
}

static js_value begin_microtask(js_args args)
{
    if (!events_are_over())
        job_begin_microtask(js_to_int64(js_arg(args, 0)));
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
    if (!message)
        return NULL;
    recorder_note_error(short_text_of(js_arg(args, 0)).text, message, place_from(args, 3),
                        js_is_true(js_arg(args, 2)));
    return js_undefined();
}

static js_value last_launch(js_args args)
{
    (void)args;
    return js_number(traced_actor_last_launch());
}

static js_value note_message(js_args args)
{
    uint64_t key =
        channel_message_key((uint32_t)js_to_int64(js_arg(args, 1)), js_is_true(js_arg(args, 2)),
                            (uint32_t)js_to_int64(js_arg(args, 3)));
    (js_is_true(js_arg(args, 0)) ? recorder_note_send : recorder_note_receipt)(key);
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
    frames_line(token_in(args), place_from(args, 1));
    return js_undefined();
}

static js_value leave(js_args args)
{
    frames_leave(token_in(args), NULL);
    return js_undefined();
}

static js_value resume(js_args args)
{
    frames_reach(token_in(args));
    return js_arg(args, 1);
}

static js_value pause_at_yield(js_args args)
{
    frames_leave(token_in(args), "yield");
    return js_arg(args, 1);
}

static js_value pause_at_await(js_args args)
{
    frames_await(token_in(args), place_from(args, 1), js_is_true(js_arg(args, 4)));
    return js_undefined();
}

static js_value note_throw(js_args args)
{
    g_autofree char *message = js_to_c_string(js_arg(args, 1), NULL);
    if (message)
        frames_throw(token_in(args), message);
    return message ? js_undefined() : NULL;
}

static js_value meet_exception(js_args args)
{
    g_autofree char *message = js_to_c_string(js_arg(args, 1), NULL);
    if (message)
        frames_meet_exception(token_in(args), message);
    return message ? js_undefined() : NULL;
}

static js_value fail(js_args args)
{
    g_autofree char *message = js_to_c_string(js_arg(args, 1), NULL);
    if (message)
        frames_fail(token_in(args), message, js_is_true(js_arg(args, 2)));
    return message ? js_undefined() : NULL;
}

static js_value note_catch(js_args args)
{
    frames_catch(token_in(args), place_from(args, 1));
    return js_undefined();
}

static bool extend(js_value exports)
{
    return js_set(exports, "ownLaunch", js_number(traced_actor_own_launch())) &&
           js_set(exports, "hasCalls", js_boolean(traced_actor_settings()->has_calls)) &&
           js_set(exports, "hasPackageCalls",
                  js_boolean(traced_actor_settings()->has_package_calls));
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
    {"beginTick", begin_tick},
    {"beginMicrotask", begin_microtask},
    {"letJobEnd", let_job_end},
    {"nameCallback", name_callback},
    {"noteError", note_error},
    {"lastLaunch", last_launch},
    {"noteMessage", note_message},
    {"enter", enter},
    {"line", line},
    {"leave", leave},
    {"resume", resume},
    {"noteThrow", note_throw},
    {"meetException", meet_exception},
    {"fail", fail},
    {"noteCatch", note_catch},
    {"pauseAtYield", pause_at_yield},
    {"pauseAtAwait", pause_at_await},
    {0},
};

BINDING("trace", functions, extend);
