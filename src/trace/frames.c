#include "frames.h"

#include "steps.h"

/* A token is a call's serial number above its function's, and fits a double. */
enum { FUNCTION_BITS = 22, SERIAL_BITS = 30, MAX_EVENTS_PER_STEP = 10000 };

typedef struct {
    char *name;
    bool is_top_level;
    place at;
} function_info;

typedef struct {
    frame_token token;
    place at;
    bool is_recorded;
} frame;

static _Thread_local struct {
    GArray *functions, *stack;
    GHashTable *awaiting; /* the job that will resume a token */
    int64_t serial;
    size_t event_count;
} frames;

int frames_define_function(const char *name, bool is_top_level, place at)
{
    if (!frames.functions) {
        frames.functions = g_array_new(FALSE, FALSE, sizeof(function_info));
        frames.stack = g_array_new(FALSE, FALSE, sizeof(frame));
        frames.awaiting = g_hash_table_new(NULL, NULL);
    }
    if (frames.functions->len == 1 << FUNCTION_BITS)
        return -1;
    function_info info = {g_strdup(name), is_top_level, at};
    g_array_append_val(frames.functions, info);
    return (int)frames.functions->len - 1;
}

void frames_close(void)
{
    if (!frames.functions)
        return;
    for (guint i = 0; i < frames.functions->len; i++)
        g_free(g_array_index(frames.functions, function_info, i).name);
    g_clear_pointer(&frames.functions, g_array_unref);
    g_clear_pointer(&frames.stack, g_array_unref);
    g_hash_table_unref(frames.awaiting);
}

static const function_info *function_of(frame_token token)
{
    guint index = token & ((1 << FUNCTION_BITS) - 1);
    bool is_known = token >= 0 && frames.functions && index < frames.functions->len;
    return is_known && !events_are_over() ? &g_array_index(frames.functions, function_info, index)
                                          : NULL;
}

bool frames_are_empty(void)
{
    return !frames.stack || frames.stack->len == 0;
}

static frame *top(void)
{
    return &g_array_index(frames.stack, frame, frames.stack->len - 1);
}

place frames_place(void)
{
    return frames_are_empty() ? (place){0} : top()->at;
}

/* Keeps one hot loop from using up the whole trace. */
static bool may_record(void)
{
    if (frames.event_count++ == MAX_EVENTS_PER_STEP) {
        event_begin("skip");
        event_send();
    }
    return frames.event_count <= MAX_EVENTS_PER_STEP;
}

static void push(frame_token token, const function_info *function, bool is_resumed)
{
    frame added = {token, function->at, may_record()};
    g_array_append_val(frames.stack, added);
    if (!added.is_recorded)
        return;
    steps_mark();
    event_begin("call");
    event_word("name", function->name);
    event_place(function->at);
    /* Where the flag is missing, a reader goes by the name, as it must for release 0.1. */
    if (function->is_top_level || function->name[0] == '(')
        event_flag("top", function->is_top_level);
    if (is_resumed)
        event_flag("resumed", true);
    event_send();
}

static void pop(const char *paused_by)
{
    if (top()->is_recorded) {
        event_begin("return");
        event_word("paused", paused_by);
        event_send();
    }
    g_array_set_size(frames.stack, frames.stack->len - 1);
}

void frames_clear(void)
{
    while (!frames_are_empty())
        pop(NULL);
    frames.event_count = 0;
}

bool frames_reach(frame_token token)
{
    const function_info *function = function_of(token);
    if (!function)
        return false;
    watch_flush();
    for (guint depth = frames.stack->len; depth > 0; depth--) {
        if (g_array_index(frames.stack, frame, depth - 1).token != token)
            continue;
        while (frames.stack->len > depth)
            pop(NULL);
        return true;
    }

    gpointer resumption = NULL;
    if (g_hash_table_steal_extended(frames.awaiting, GSIZE_TO_POINTER(token), NULL, &resumption)) {
        job_begin_microtask(GPOINTER_TO_SIZE(resumption));
        step_let_end();
    } else {
        step_require(frames_are_empty(), "callback");
    }
    push(token, function, resumption || token >= 1 << FUNCTION_BITS);
    return true;
}

frame_token frames_enter(int function)
{
    const function_info *info = function_of(function);
    if (!info)
        return -1;
    watch_flush();
    frames.serial = frames.serial % ((1 << SERIAL_BITS) - 1) + 1;
    frame_token token = frames.serial << FUNCTION_BITS | function;
    step_require(frames_are_empty(), "callback");
    push(token, info, false);
    return token;
}

void frames_line(frame_token token, place at)
{
    if (!frames_reach(token))
        return;
    top()->at = at;
    if (!may_record())
        return;
    steps_mark();
    event_begin("line");
    event_place(at);
    event_send();
}

void frames_leave(frame_token token, const char *paused_by)
{
    if (!frames_reach(token))
        return;
    if (top()->is_recorded)
        steps_mark();
    pop(paused_by);
}

/* No mark may follow the job's: the engine queues that only after this returns. */
void frames_await(frame_token token, place at, bool is_ready)
{
    if (!frames_reach(token))
        return;
    const function_info *function = function_of(token);
    const char *name = function && !function->is_top_level ? function->name : NULL;
    job resumption = job_make_microtask("await", name, at.line ? at : top()->at, is_ready);
    g_hash_table_insert(frames.awaiting, GSIZE_TO_POINTER(token), GSIZE_TO_POINTER(resumption));
    pop("await");
}
