#include "call_stack.h"

#include "engine/engine.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FRAMES = 48 };

/* Takes "#0 name() at url:line" apart, in place. False for a frame that is not the program's. */
static bool parse_frame(char *text, call_frame *frame)
{
    char *name = strchr(text, ' '), *url = strstr(text, "() at "), *colon = strrchr(text, ':');
    if (!name || !url || !colon || colon < url)
        return false;
    *url = *colon = '\0';
    url += strlen("() at ");
    if (url[0] == '\0' || g_str_has_prefix(url, "node:"))
        return false;
    g_autofree char *path =
        g_str_has_prefix(url, "file:") ? g_filename_from_uri(url, NULL, NULL) : NULL;
    bool is_top_level = g_str_has_suffix(name, " code") || strcmp(name, " Object.<anonymous>") == 0;
    frame->function = g_intern_string(is_top_level ? "" : name + 1);
    frame->file = g_intern_string(path ? path : url);
    frame->line = (int)strtol(colon + 1, NULL, 10);
    return true;
}

static call_stack *parse_stack(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    call_stack *stack = g_malloc0(sizeof *stack + g_strv_length(lines) * sizeof(call_frame));
    for (char **line = lines; *line; line++) {
        call_frame *frame = &stack->frames[stack->count];
        if (!parse_frame(*line, frame))
            continue;
        stack->count++;
        if (!stack->own && !strstr(frame->file, "/node_modules/"))
            stack->own = frame;
    }
    if (!stack->own)
        stack->own = stack->frames;
    return stack;
}

const call_stack *call_stack_capture(void)
{
    static GHashTable *by_text;
    if (!by_text)
        by_text = g_hash_table_new(g_str_hash, g_str_equal);

    char *text = js_backtrace(MAX_FRAMES);
    if (!text) {
        js_take_exception();
        return NULL;
    }
    call_stack *stack = g_hash_table_lookup(by_text, text);
    if (stack)
        free(text);
    else
        g_hash_table_insert(by_text, text, stack = parse_stack(text));
    return stack->count > 0 ? stack : NULL;
}
