#include "call_stack_source.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* lib/ adds some to the first, for frames of its own. */
enum { WANTED_FRAMES = 10, KEPT_FRAMES = 64 };

static GPtrArray *by_number;

static struct {
    js_value backtrace, locate;
    bool is_asked;
    _Atomic uint64_t locating_ns;
} lib;

void call_stack_serve(js_value backtrace, js_value locate)
{
    lib.backtrace = js_hold(backtrace);
    lib.locate = js_hold(locate);
}

bool call_stack_is_busy(void)
{
    return lib.is_asked;
}

uint64_t call_stack_locating_ns(void)
{
    return lib.locating_ns;
}

/* NULL if it threw, as it does when the stack is full. */
static js_value ask(js_value function, js_args args)
{
    if (!function || lib.is_asked)
        return NULL;
    lib.is_asked = true;
    js_value answer = js_call(function, args);
    lib.is_asked = false;
    if (!answer)
        js_take_exception();
    return answer;
}

static call_stack *new_stack(size_t most_frames)
{
    call_stack *stack = g_malloc0(sizeof *stack + most_frames * sizeof(call_frame));
    if (!by_number)
        by_number = g_ptr_array_new();
    g_ptr_array_add(by_number, stack);
    stack->number = (int)by_number->len;
    stack->callee = "";
    return stack;
}

/* Text that vm ran with no file name is nowhere that the user could look. */
static bool is_users(const call_frame *frame)
{
    return !strstr(frame->file, "/node_modules/") && !g_str_has_prefix(frame->file, "evalmachine.");
}

/* NULL for what is no string. */
static const char *interned_field(js_value object, const char *key)
{
    js_value value = js_get(object, key);
    g_autofree char *text = value && js_is_string(value) ? js_to_c_string(value, NULL) : NULL;
    return g_intern_string(text);
}

/* False if it is no place. A file's text comes with its first place alone. */
static bool read_place(js_value place, call_frame *frame)
{
    static GHashTable *texts;
    if (!texts)
        texts = g_hash_table_new(NULL, NULL);
    if (!js_is_object(place))
        return false;

    frame->file = interned_field(place, "file");
    frame->script = interned_field(place, "script");
    frame->line = js_to_int(js_get(place, "line"));
    frame->column = js_to_int(js_get(place, "column"));
    frame->function_end = js_to_int(js_get(place, "functionEnd"));
    frame->loop_end = js_to_int(js_get(place, "loopEnd"));
    const char *text = interned_field(place, "text");
    if (text)
        g_hash_table_insert(texts, (gpointer)frame->file, (gpointer)text);
    frame->text = g_hash_table_lookup(texts, frame->file);
    return frame->file != NULL;
}

/* False if lib/ could not answer. Generated code that has no place is left with no file. */
static bool locate(call_frame *frame, const char *url, int line, int column)
{
    int64_t start_us = g_get_monotonic_time();
    js_value name = js_string(url);
    js_value place = name ? ask(lib.locate, JS_ARGS(name, js_int(line), js_int(column))) : NULL;
    if (place)
        read_place(place, frame);
    lib.locating_ns += (uint64_t)(g_get_monotonic_time() - start_us) * 1000;
    return place != NULL;
}

/* Cuts ":number" from the end of a text. 0 if it has none. */
static int take_number(char *text)
{
    char *colon = strrchr(text, ':');
    if (!colon || !g_ascii_isdigit(colon[1]))
        return 0;
    *colon = '\0';
    return (int)strtol(colon + 1, NULL, 10);
}

/* From "name@url:line:column". One that is not the program's gets its function alone. */
static bool read_frame(const char *text, call_frame *frame)
{
    g_autofree char *name = g_strdup(text);
    char *url = strchr(name, '@');
    *frame = (call_frame){.function = ""};
    if (!url)
        return true;
    *url++ = '\0';
    bool is_top_level = g_str_has_suffix(name, " code") || g_str_equal(name, "Object.<anonymous>");
    frame->function = g_intern_string(is_top_level ? "" : name);
    int column = take_number(url), line = take_number(url);
    frame->module = g_str_has_prefix(url, "node:") ? g_intern_string(url) : NULL;
    frame->is_programs = line > 0 && url[0] != '\0' && !frame->module;
    return !frame->is_programs || locate(frame, url, line, column);
}

/* The engine's name for a script never comes to mean another, so each frame is located once. */
static const call_frame *frame_of(const char *text)
{
    static GHashTable *by_text;
    if (!by_text)
        by_text = g_hash_table_new(g_str_hash, g_str_equal);

    call_frame *known = g_hash_table_lookup(by_text, text), frame;
    if (!known && read_frame(text, &frame))
        g_hash_table_insert(by_text, g_strdup(text), known = g_memdup2(&frame, sizeof frame));
    return known;
}

static call_stack *stack_of(const GPtrArray *frames)
{
    call_stack *stack = new_stack(frames->len);
    for (guint i = 0; i < frames->len; i++) {
        const call_frame *frame = frames->pdata[i];
        if (frame->file) {
            stack->frames[stack->count++] = *frame;
            if (!stack->own && is_users(frame))
                stack->own = &stack->frames[stack->count - 1];
        } else if (stack->count == 0) {
            stack->callee = frame->function;
        }
    }
    if (!stack->own)
        stack->own = stack->frames;
    return stack;
}

/*
 * Cuts a backtrace to its innermost frames, and lists them. The first frame of the user's is kept
 * however deep a package has gone. False if a frame could not be located.
 */
static bool keep_innermost(char *backtrace, GPtrArray *frames)
{
    g_auto(GStrv) lines = g_strsplit(backtrace, "\n", 0);
    size_t size = 0;
    bool has_user = false;
    for (int i = 0; lines[i] && (i < KEPT_FRAMES || !has_user); i++) {
        const call_frame *frame = frame_of(lines[i]);
        if (!frame)
            return false;
        g_ptr_array_add(frames, (gpointer)frame);
        has_user |= frame->file && is_users(frame);
        size += strlen(lines[i]) + (i > 0);
    }
    backtrace[size] = '\0';
    return true;
}

static const call_stack *call_stack_from(char *backtrace)
{
    static GHashTable *by_text;
    if (!by_text)
        by_text = g_hash_table_new(g_str_hash, g_str_equal);

    g_autofree char *text = backtrace;
    call_stack *stack = g_hash_table_lookup(by_text, text);
    if (!stack) {
        g_autoptr(GPtrArray) frames = g_ptr_array_new();
        if (!keep_innermost(text, frames))
            return NULL;
        stack = g_hash_table_lookup(by_text, text);
        if (!stack)
            g_hash_table_insert(by_text, g_strdup(text), stack = stack_of(frames));
    }
    return stack->count > 0 ? stack : NULL;
}

static char *call_stack_backtrace(int frame_count)
{
    js_value frames = ask(lib.backtrace, JS_ARGS(js_int(frame_count)));
    char *text = frames ? js_to_c_string(frames, NULL) : NULL;
    if (frames && !text)
        js_take_exception();
    return text;
}

const call_stack *call_stack_capture(void)
{
    char *text = call_stack_backtrace(WANTED_FRAMES);
    return text ? call_stack_from(text) : NULL;
}

const call_stack *call_stack_survey(int count, GPtrArray *all)
{
    char *text = call_stack_backtrace(count);
    if (!text)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    const call_frame *frame;
    for (int i = 0; lines[i] && (frame = frame_of(lines[i])); i++)
        g_ptr_array_add(all, (gpointer)frame);
    return call_stack_from(text);
}

const call_stack *call_stack_at(const char *function, js_value place)
{
    call_frame frame = {.function = g_intern_string(function)};
    if (!read_place(place, &frame))
        return NULL;
    call_stack *stack = new_stack(1);
    stack->count = 1;
    stack->own = stack->frames;
    stack->frames[0] = frame;
    return stack;
}

int call_stack_number(const call_stack *stack)
{
    return stack ? stack->number : 0;
}

const call_stack *call_stack_by_number(int number)
{
    bool is_known = by_number && number > 0 && (guint)number <= by_number->len;
    return is_known ? by_number->pdata[number - 1] : NULL;
}

bool call_stack_is_users(const call_stack *stack)
{
    return stack && is_users(stack->own);
}

bool call_stack_same_line(const call_stack *a, const call_stack *b)
{
    return a == b || (a && b && a->own->file == b->own->file && a->own->line == b->own->line);
}
