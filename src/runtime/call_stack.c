#include "call_stack.h"

#include "engine/engine.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FRAMES = 48 };

static GPtrArray *by_number;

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

static const char *intern_file(const char *url)
{
    g_autofree char *path =
        g_str_has_prefix(url, "file:") ? g_filename_from_uri(url, NULL, NULL) : NULL;
    return g_intern_string(path ? path : url);
}

/* Text that vm ran with no file name is nowhere that the user could look. */
static bool is_users(const call_frame *frame)
{
    return !strstr(frame->file, "/node_modules/") && !g_str_has_prefix(frame->file, "evalmachine.");
}

/*
 * Takes "#0 name() at url:line" apart, in place. False for a frame that is not the program's, which
 * gets its function alone.
 */
static bool parse_frame(char *text, call_frame *frame)
{
    char *name = strchr(text, ' '), *url = strstr(text, "() at "), *colon = strrchr(text, ':');
    frame->function = "";
    if (!name || !url)
        return false;
    *url = '\0';
    url += strlen("() at ");
    bool is_top_level = g_str_has_suffix(name, " code") || strcmp(name, " Object.<anonymous>") == 0;
    frame->function = g_intern_string(is_top_level ? "" : name + 1);
    if (!colon || colon <= url || g_str_has_prefix(url, "node:"))
        return false;
    *colon = '\0';
    frame->file = intern_file(url);
    frame->line = (int)strtol(colon + 1, NULL, 10);
    return true;
}

static call_stack *parse_stack(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    call_stack *stack = new_stack(g_strv_length(lines));
    for (char **line = lines; *line; line++) {
        call_frame *frame = &stack->frames[stack->count];
        if (parse_frame(*line, frame)) {
            stack->count++;
            if (!stack->own && is_users(frame))
                stack->own = frame;
        } else if (stack->count == 0) {
            stack->callee = frame->function;
        }
    }
    if (!stack->own)
        stack->own = stack->frames;
    return stack;
}

const call_stack *call_stack_from(char *backtrace)
{
    static GHashTable *by_text;
    if (!by_text)
        by_text = g_hash_table_new(g_str_hash, g_str_equal);

    call_stack *stack = g_hash_table_lookup(by_text, backtrace);
    if (stack)
        free(backtrace);
    else
        g_hash_table_insert(by_text, backtrace, stack = parse_stack(backtrace));
    return stack->count > 0 ? stack : NULL;
}

const call_stack *call_stack_capture(void)
{
    char *text = js_backtrace(MAX_FRAMES);
    if (!text)
        js_take_exception();
    return text ? call_stack_from(text) : NULL;
}

const call_stack *call_stack_at(const char *function, const char *file, int line)
{
    call_stack *stack = new_stack(1);
    stack->count = 1;
    stack->own = stack->frames;
    stack->frames[0] = (call_frame){g_intern_string(function), intern_file(file), line};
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
