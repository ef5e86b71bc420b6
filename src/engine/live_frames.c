/*
 * The engine's own visitor does the walking, inlined calls too. It does not say where a walk starts
 * or ends, so both are found from a native's frame, whose address is known.
 */
#include "live_frames.h"

#include "state.h"
#include "wtf_string.h"

#include <glib.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum {
    VM_SEARCH_WORDS = 16 * 1024,
    WALK_WORDS = 64,
    FRAME_WORDS = 20,
    STEP_BITS = 10,
    NEARBY_SLOTS = 4
};

typedef struct {
    _Alignas(16) const void *words[WALK_WORDS];
} walk;

static _Thread_local const void *const *top_frame; /* in the VM */
static _Thread_local size_t frame_word;            /* of a walk; it is NULL past the last frame */

/*
 * A machine frame, as one step of a path from the top of the stack. Its code and offset decide all
 * that the visitor finds in it, and its return address whether JavaScript called it.
 */
typedef struct {
    uint64_t inner; /* the number of the step before */
    const void *code, *return_address;
    uint64_t offset;
} step_key;

typedef struct {
    step_key key;
    uint64_t number;
    const void *answer; /* if a walk ended here */
} step;

static _Thread_local step *steps;
static GPrivate steps_to_free = G_PRIVATE_INIT(free); /* as the thread ends */
/* Code that is collected leaves its address to other code, so no path outlasts a collection. */
static _Atomic uint64_t collections;

static void count_collection(struct marker *collector, void *data)
{
    (void)collector;
    (void)data;
    collections++;
}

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
    if (!(steps = calloc((1 << STEP_BITS) + NEARBY_SLOTS, sizeof *steps)))
        return js_throw_out_of_memory();
    g_private_set(&steps_to_free, steps);
    top_frame = vm + vm_word;
    JSContextGroupAddMarkingConstraint(engine.vm, count_collection, NULL);
    return true;
}

js_walked js_frames_walk(bool (*visit)(const js_frame *frame, void *data), void *data)
{
    if (!top_frame || !*top_frame)
        return (js_walked){0};
    const call_frame *last = *top_frame;
    size_t count = 1;
    bool is_chain = true, has_source_beyond = false;
    walk at;
    ORIGINAL(jsc_start_walk)(&at, last, engine.vm, false);
    for (const call_frame *frame; (frame = at.words[frame_word]); jsc_next_frame(&at)) {
        /* C's frames break the chain, and so do WebAssembly's, whose callee is tagged. */
        is_chain &= (frame == last || frame == last->caller) && (uintptr_t)frame->callee % 8 == 0;
        count += is_chain && frame != last;
        last = frame;
        js_frame found = {jsc_frame_source(&at), &at};
        has_source_beyond |= !is_chain && found.source;
        if (!visit(&found, data))
            return (js_walked){is_chain ? count : 0, false};
    }
    return (js_walked){has_source_beyond ? 0 : count, true};
}

/*
 * Above the number of any step. That no caller lies beyond a path's end cannot be seen from its
 * frames, but with one the stack would be deeper, so such a path begins with its depth.
 */
static uint64_t start_of_path(uint8_t question, bool is_whole)
{
    uint64_t depth = is_whole ? (uint32_t)(uintptr_t)*top_frame : 0;
    return ~(collections << 40 | depth << 8 | question);
}

/* A native has no code, and its offset is not set. */
static step_key key_of(const call_frame *frame, uint64_t inner)
{
    return frame->code ? (step_key){inner, frame->code, frame->return_address, frame->offset}
                       : (step_key){inner, frame->callee, frame->return_address, 0};
}

static bool holds(const step *slot, step_key key)
{
    return slot->key.inner == key.inner && slot->key.code == key.code &&
           slot->key.return_address == key.return_address && slot->key.offset == key.offset;
}

/* The one that holds it, or else the oldest nearby. With one place each, hot paths evict each
 * other. */
static step *slot_of(step_key key)
{
    uint64_t mixed = (key.inner << 32) + (key.offset << 16) +
                     ((uintptr_t)key.code ^ (uintptr_t)key.return_address);
    step *first = &steps[mixed * UINT64_C(0x9e3779b97f4a7c15) >> (64 - STEP_BITS)], *oldest = first;
    for (step *slot = first; slot < first + NEARBY_SLOTS; slot++) {
        if (holds(slot, key))
            return slot;
        oldest = slot->number < oldest->number ? slot : oldest;
    }
    return oldest;
}

void js_frames_remember(uint8_t question, js_walked walked, const void *answer)
{
    static _Thread_local uint64_t last_number;
    if (walked.count == 0)
        return;
    uint64_t inner = start_of_path(question, walked.is_whole);
    for (const call_frame *frame = *top_frame; walked.count-- > 0; frame = frame->caller) {
        step_key key = key_of(frame, inner);
        step *slot = slot_of(key);
        if (!holds(slot, key))
            *slot = (step){.key = key, .number = ++last_number};
        if (walked.count == 0)
            slot->answer = answer;
        inner = slot->number;
    }
}

static const void *follow_path(uint64_t inner)
{
    for (const call_frame *frame = *top_frame; frame; frame = frame->caller) {
        step_key key = key_of(frame, inner);
        const step *slot = slot_of(key);
        if (!holds(slot, key))
            return NULL;
        if (slot->answer)
            return slot->answer;
        inner = slot->number;
    }
    return NULL;
}

const void *js_frames_recall(uint8_t question)
{
    if (!top_frame)
        return NULL;
    const void *answer = follow_path(start_of_path(question, false));
    return answer ? answer : follow_path(start_of_path(question, true));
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
