#include "frames.h"

#include "steps.h"

/* A token is a call's serial number above its function's, and fits a double. */
enum { FUNCTION_BITS = 22, SERIAL_BITS = 30 };
/* Within a step each place is recorded so many times, or only once when the step has grown long. */
enum { MAX_VISITS = 100, VISIT_BITS = 8, LONG_STEP_EVENTS = 10000 };

typedef enum { VISIT_TOP_LEVEL, VISIT_CALL, VISIT_LINE, VISIT_THROW, VISIT_CATCH } visit_kind;

typedef struct {
    char *name;
    bool is_top_level;
    place at;
} function_info;

typedef struct {
    frame_token token;
    place at, recorded_at;
    bool is_resumed;
    guint thrown;      /* the hash of the message of an exception that is passing through, or 0 */
    bool is_from_call; /* that came out of a call, so a built-in in between may have taken it */
    bool fails, rejects;
} frame;

static _Thread_local struct {
    GArray *functions, *stack;
    GHashTable *awaiting; /* the job that will resume a token */
    GHashTable *visits;   /* by place: the latest step to come there, above how often it has */
    int64_t serial;
    guint recorded_depth; /* the calls above it are folded away */
    size_t event_count;
    bool is_folding;
} frames;

int frames_define_function(const char *name, bool is_top_level, place at)
{
    if (!frames.functions) {
        frames.functions = g_array_new(FALSE, FALSE, sizeof(function_info));
        frames.stack = g_array_new(FALSE, FALSE, sizeof(frame));
        frames.awaiting = g_hash_table_new(NULL, NULL);
        frames.visits = g_hash_table_new(NULL, NULL);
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
    g_hash_table_unref(frames.visits);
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

/* ---- Recording, with repeats folded ---- */

/* Keeps a hot loop from using up the trace, and lets what follows the loop be seen. */
static bool may_record(visit_kind kind, place at)
{
    gpointer key = GSIZE_TO_POINTER((gsize)at.file << 46 ^ (gsize)at.line << 24 ^
                                    (gsize)at.column << 3 ^ kind);
    gsize last = GPOINTER_TO_SIZE(g_hash_table_lookup(frames.visits, key));
    gsize visits = last >> VISIT_BITS == steps_count() ? last % (1 << VISIT_BITS) : 0;
    bool is_repeat = visits >= (frames.event_count < LONG_STEP_EVENTS ? MAX_VISITS : 1);
    if (is_repeat && !frames.is_folding) {
        event_begin("skip");
        event_send();
    }
    if ((frames.is_folding = is_repeat))
        return false;
    g_hash_table_insert(frames.visits, key,
                        GSIZE_TO_POINTER(steps_count() << VISIT_BITS | (visits + 1)));
    frames.event_count++;
    return true;
}

static void send_call(frame *call)
{
    const function_info *function = function_of(call->token);
    if (!function)
        return;
    event_begin("call");
    event_word("name", function->name);
    event_place(call->recorded_at = function->at);
    /* Where the flag is missing, a reader goes by the name, as it must for release 0.1. */
    if (function->is_top_level || function->name[0] == '(')
        event_flag("top", function->is_top_level);
    if (call->is_resumed)
        event_flag("resumed", true);
    event_send();
}

static void send_line(frame *call)
{
    event_begin("line");
    event_place(call->recorded_at = call->at);
    event_send();
}

void frames_record_stack(void)
{
    for (guint i = MAX(frames.recorded_depth, 1) - 1; frames.stack && i < frames.stack->len; i++) {
        frame *call = &g_array_index(frames.stack, frame, i);
        if (i == frames.recorded_depth) {
            send_call(call);
            frames.recorded_depth++;
        }
        if (memcmp(&call->at, &call->recorded_at, sizeof(place)) != 0)
            send_line(call);
    }
}

static bool is_top_recorded(void)
{
    return frames.recorded_depth == frames.stack->len;
}

/* ---- Calls and statements ---- */

static void push(frame_token token, const function_info *function, bool is_resumed)
{
    frame added = {.token = token, .at = function->at, .is_resumed = is_resumed};
    g_array_append_val(frames.stack, added);
    if (!may_record(function->is_top_level ? VISIT_TOP_LEVEL : VISIT_CALL, function->at))
        return;
    steps_mark();
    frames_record_stack();
}

static void pop(const char *paused_by)
{
    frame left = *top();
    if (is_top_recorded()) {
        frames.recorded_depth--;
        event_begin("return");
        event_word("paused", paused_by);
        if (left.fails)
            event_term("failed", left.rejects ? "reject" : "throw");
        event_send();
    }
    g_array_set_size(frames.stack, frames.stack->len - 1);
    if (left.fails && !left.rejects && !frames_are_empty() && !top()->thrown) {
        top()->thrown = left.thrown;
        top()->is_from_call = true;
    }
}

/* A top level, or a function that cannot be guarded, is left with no probe to say how. */
static void pop_unseen(void)
{
    top()->fails = top()->thrown != 0;
    pop(NULL);
}

void frames_clear(void)
{
    while (!frames_are_empty())
        pop_unseen();
    frames.event_count = 0;
    frames.is_folding = false;
}

/* 0 if the call is not on the stack. */
static guint depth_of(frame_token token)
{
    guint depth = frames.stack->len;
    while (depth > 0 && g_array_index(frames.stack, frame, depth - 1).token != token)
        depth--;
    return depth;
}

bool frames_reach(frame_token token)
{
    const function_info *function = function_of(token);
    if (!function)
        return false;
    watch_flush();
    guint depth = depth_of(token);
    while (depth > 0 && frames.stack->len > depth)
        pop_unseen();
    if (depth > 0)
        return true;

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

static void forget_thrown(void)
{
    top()->thrown = 0;
    top()->is_from_call = false;
}

void frames_line(frame_token token, place at)
{
    if (!frames_reach(token))
        return;
    if (top()->is_from_call)
        forget_thrown();
    top()->at = at;
    if (!may_record(VISIT_LINE, at))
        return;
    steps_mark();
    /* A loop's only statement is recorded each time, though the place stays the same. */
    top()->recorded_at = (place){0};
    frames_record_stack();
}

void frames_leave(frame_token token, const char *paused_by)
{
    if (!frames_reach(token))
        return;
    if (is_top_recorded())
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

/* ---- Exceptions ---- */

/* Tells of an exception in the innermost call, unless it is the one that is passing through. */
static void note_thrown(const char *message, const char *by)
{
    guint thrown = g_str_hash(message) | 1;
    bool is_known = top()->thrown == thrown;
    top()->thrown = thrown;
    top()->is_from_call = false;
    if (is_known || !may_record(VISIT_THROW, top()->at))
        return;
    frames_record_stack();
    event_begin("throw");
    event_word("message", message);
    event_word("by", by);
    event_send();
}

static void unwind_to(guint depth, const char *message)
{
    while (frames.stack->len > depth) {
        note_thrown(message, NULL);
        pop_unseen();
    }
}

void frames_throw(frame_token token, const char *message)
{
    if (!frames_reach(token))
        return;
    forget_thrown();
    note_thrown(message, "statement");
}

bool frames_meet_exception(frame_token token, const char *message)
{
    if (!function_of(token))
        return false;
    bool was_awaiting = g_hash_table_contains(frames.awaiting, GSIZE_TO_POINTER(token));
    guint depth = depth_of(token);
    if (depth > 0)
        unwind_to(depth, message);
    if (!frames_reach(token))
        return false;
    note_thrown(message, was_awaiting ? "await" : NULL);
    return true;
}

void frames_fail(frame_token token, const char *message, bool is_async)
{
    if (!frames_meet_exception(token, message))
        return;
    top()->fails = true;
    top()->rejects = is_async;
}

void frames_catch(frame_token token, place at)
{
    if (!frames_reach(token))
        return;
    forget_thrown();
    if (may_record(VISIT_CATCH, at)) {
        frames_record_stack();
        event_begin("catch");
        event_place(top()->recorded_at = at);
        event_send();
    }
    top()->at = at;
}

void frames_unwind_all(const char *message)
{
    if (frames.stack)
        unwind_to(0, message);
}
