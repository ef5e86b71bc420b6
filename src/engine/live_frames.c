/*
 * The engine's own visitor does the walking, inlined calls too. It does not say where a walk starts
 * or ends, so both are found from a native's frame, whose address is known.
 */
#include "live_frames.h"

#include "state.h"
#include "wtf_string.h"

#include <stddef.h>
#include <string.h>

enum { VM_SEARCH_WORDS = 16 * 1024, WALK_WORDS = 64, FRAME_WORDS = 20 };

typedef struct {
    _Alignas(16) const void *words[WALK_WORDS];
} walk;

static const void *const *top_frame; /* in the VM */
static size_t frame_word;            /* of a walk; it is NULL past the last frame */

/* `count` if it is not there. */
static size_t index_of(const void *wanted, const void *const *words, size_t count)
{
    size_t index = 0;
    while (index < count && words[index] != wanted)
        index++;
    return index;
}

bool js_frames_open(js_args args)
{
    if (!unofficial_require(FEATURE_LIVE_FRAMES))
        return false;
    const call_frame *own =
        (const void *)((const char *)args.values - offsetof(call_frame, arguments));
    const void *const *vm = (const void *const *)engine.vm;
    size_t vm_word = index_of(own, vm, VM_SEARCH_WORDS);
    walk trial = {0};
    jsc_start_walk(&trial, own, engine.vm, false);
    frame_word = index_of(own, trial.words, FRAME_WORDS);
    if (vm_word == VM_SEARCH_WORDS || frame_word == FRAME_WORDS)
        return js_throw_error("Error", "this JavaScriptCore's stack cannot be read");
    top_frame = vm + vm_word;
    return true;
}

void js_frames_walk(bool (*visit)(const js_frame *frame, void *data), void *data)
{
    if (!top_frame || !*top_frame)
        return;
    walk at;
    ORIGINAL(jsc_start_walk)(&at, *top_frame, engine.vm, false);
    for (; at.words[frame_word]; jsc_next_frame(&at)) {
        if (!visit(&(js_frame){jsc_frame_source(&at), &at}, data))
            return;
    }
}

void js_frame_keep(const js_frame *frame, js_kept_frame *kept)
{
    memcpy((void *)kept->words, frame->walk, sizeof kept->words);
    kept->frame = (js_frame){frame->source, (const void *)kept->words};
}

js_position js_frame_position(const js_frame *frame)
{
    line_and_column place = jsc_frame_position(frame->walk);
    return (js_position){place.line, place.column};
}

static char *take_text(wtf_ref given)
{
    js_text text = given.string ? wtf_string_text(given.string) : (js_text){0};
    GString *bytes = g_string_sized_new(text.length);
    char *wide =
        text.wide ? g_utf16_to_utf8(text.chars, (glong)text.length, NULL, NULL, NULL) : NULL;
    if (wide)
        g_string_append(bytes, wide);
    for (size_t i = 0; !text.wide && i < text.length; i++)
        g_string_append_unichar(bytes, ((const uint8_t *)text.chars)[i]);
    g_free(wide);
    wtf_string_release(given.string);
    return g_string_free(bytes, FALSE);
}

char *js_frame_function(const js_frame *frame)
{
    return take_text(jsc_frame_function(frame->walk));
}

char *js_frame_url(const js_frame *frame)
{
    return frame->source ? take_text(jsc_frame_url(frame->walk)) : g_strdup("");
}

bool js_frame_is_private(const js_frame *frame)
{
    return jsc_frame_is_private(frame->walk);
}
