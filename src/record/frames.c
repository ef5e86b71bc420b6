#include "frames.h"

#include "call_stack_source.h"
#include "packages.h"
#include "thread_owned.h"

#include <stdatomic.h>

enum { RECENT_BITS = 12, LIB_SOURCE_SLOTS = 1024 };

/* Any number of texts may be evaluated under one name, so only some positions are remembered. */
typedef struct {
    uint32_t line, column, source;
    const call_frame *frame;
} recent_frame;

static _Thread_local struct {
    js_value locate;
    bool is_asked;
    recent_frame *recent;
    uint32_t lib_sources[LIB_SOURCE_SLOTS];
    GHashTable *by_place, *texts;
} frames;

void call_stack_serve(js_value locate)
{
    frames.locate = js_hold(locate);
    frames.recent = thread_owned(g_new0(recent_frame, 1 << RECENT_BITS), g_free);
    frames.by_place =
        thread_owned_table(g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free));
    frames.texts = thread_owned_table(g_hash_table_new(NULL, NULL));
}

bool call_stack_is_busy(void)
{
    return frames.is_asked;
}

/* NULL for what is no string. */
static const char *interned_field(js_value object, const char *key)
{
    js_value value = js_get(object, key);
    g_autofree char *text = value && js_is_string(value) ? js_to_c_string(value, NULL) : NULL;
    return g_intern_string(text);
}

/* A file's text comes with its first place alone. */
bool call_frame_read_place(js_value place, call_frame *frame)
{
    if (!js_is_object(place) || !(frame->file = interned_field(place, "file")))
        return false;
    frame->script = interned_field(place, "script");
    frame->line = js_to_int(js_get(place, "line"));
    frame->column = js_to_int(js_get(place, "column"));
    frame->function_end = js_to_int(js_get(place, "functionEnd"));
    frame->loop_end = js_to_int(js_get(place, "loopEnd"));
    frame->called = interned_field(place, "called");
    frame->method = interned_field(place, "method");
    frame->quoted = interned_field(place, "quoted");
    frame->is_past_code = js_is_true(js_get(place, "isPastCode"));
    /* Text that vm ran with no file name is nowhere that the user could look. */
    frame->is_users =
        !package_path_of(frame->file) && !g_str_has_prefix(frame->file, "evalmachine.");
    const char *text = interned_field(place, "text");
    if (text)
        g_hash_table_insert(frames.texts, (gpointer)frame->file, (gpointer)text);
    frame->text = g_hash_table_lookup(frames.texts, frame->file);
    return true;
}

/* False if it threw, as it does when the stack is full. Generated code is left with no file. */
static bool locate(call_frame *frame, const char *url, js_position at)
{
    int64_t start_us = g_get_monotonic_time();
    frames.is_asked = true;
    js_value place =
        js_call(frames.locate, JS_ARGS(js_string(url), js_number(at.line), js_number(at.column)));
    frames.is_asked = false;
    if (place)
        call_frame_read_place(place, frame);
    else
        js_take_exception();
    *call_stack_spent_ns() += (uint64_t)(g_get_monotonic_time() - start_us) * 1000;
    return place != NULL;
}

/* The engine tells functions apart by text alone. This is the one place that reads it. */
static frame_role role_of(const char *function, const char *url)
{
    static const struct {
        const char *url_start, *function; /* NULL for any */
        frame_role role;
    } roles[] = {
        {"node:internal/modules/", NULL, FRAME_LOADER},
        {"node:internal/esm/", NULL, FRAME_LOADER},
        {"node:internal/builtins", NULL, FRAME_OWN_LOADING},
        {"node:internal/", "addProbes", FRAME_OWN_LOADING},
        {"node:internal/doctor/awaits", NULL, FRAME_PROBE},
        {"node:internal/doctor/holds", NULL, FRAME_PROBE},
        {"node:internal/doctor/queues", NULL, FRAME_PROBE},
        {"", "probeSpin", FRAME_PROBE},
        {"", "now", FRAME_CLOCK},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
        if (g_str_has_prefix(url, roles[i].url_start) &&
            (!roles[i].function || g_str_equal(function, roles[i].function)))
            return roles[i].role;
    return FRAME_OTHER;
}

static const call_frame *new_frame(const js_frame *at, const char *function, const char *url)
{
    bool is_top_level =
        g_str_has_suffix(function, " code") || g_str_equal(function, "Object.<anonymous>");
    call_frame frame = {.function = g_intern_string(is_top_level ? "" : function),
                        .module = g_str_has_prefix(url, "node:") ? g_intern_string(url) : NULL,
                        .is_private = js_frame_is_private(at)};
    frame.is_programs = url[0] != '\0' && !frame.module;
    frame.role = frame.is_programs ? FRAME_OTHER : role_of(function, url);
    if (frame.is_programs && !locate(&frame, url, js_frame_position(at)))
        return NULL;
    /* So the engine calls what `new Function` makes. */
    if (!frame.file && g_str_equal(function, "anonymous"))
        frame.function = g_intern_static_string("");
    return g_memdup2(&frame, sizeof frame);
}

/* The engine's name for a script never comes to mean another, so each place is located once. */
static const call_frame *frame_by_name(const js_frame *at)
{
    g_autofree char *function = js_frame_function(at), *url = js_frame_url(at);
    js_position position = url[0] ? js_frame_position(at) : (js_position){0};
    g_autofree char *place =
        url[0] ? g_strdup_printf("%s\n%s:%u:%u", function, url, position.line, position.column)
               : NULL;
    const char *key = place ? place : function;
    const call_frame *frame = g_hash_table_lookup(frames.by_place, key);
    if (!frame && (frame = new_frame(at, function, url)))
        g_hash_table_insert(frames.by_place, g_strdup(key), (gpointer)frame);
    return frame;
}

const call_frame *call_frame_of(const js_frame *frame)
{
    if (frame->source == 0)
        return frame_by_name(frame);
    js_position at = js_frame_position(frame);
    uint32_t hash = ((frame->source * 8191 + at.line) * 8191 + at.column) * 0x9e3779b1;
    recent_frame *seen = &frames.recent[hash >> (32 - RECENT_BITS)];
    if (seen->frame && seen->source == frame->source && seen->line == at.line &&
        seen->column == at.column)
        return seen->frame;
    *seen = (recent_frame){at.line, at.column, frame->source, frame_by_name(frame)};
    if (seen->frame && seen->frame->module)
        frames.lib_sources[frame->source % LIB_SOURCE_SLOTS] = frame->source;
    return seen->frame;
}

bool call_frame_is_known_lib(const js_frame *frame)
{
    return frames.lib_sources[frame->source % LIB_SOURCE_SLOTS] == frame->source;
}
