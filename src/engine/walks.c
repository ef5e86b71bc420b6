/* The engine offers no way to read or steer its walks, so a stand-in sees each one start. */
#include "walks.h"

#include "errors.h"
#include "state.h"
#include "wtf_string.h"

#include <string.h>

/* An instruction's index is its offset in bytes, with two more bits below. */
enum { WALK_WORDS = 128, FRAME_WORDS = 40, INSTRUCTION_BYTE = 4 };

static _Thread_local struct {
    walk_manner manner;
    size_t instruction_word; /* of a frame; 0 if unknown */
    bool is_native;
    js_value throwing;
} walks;

static _Thread_local struct {
    js_value thrown; /* only compared, so not held */
    wtf_string *url;
    line_and_column place;
} latest;

void walks_set_manner(walk_manner manner)
{
    walks.manner = manner;
}

bool walks_can_be_moved(void)
{
    return walks.instruction_word != 0;
}

bool walks_top_is_native(void)
{
    return walks.is_native;
}

void walks_note_throw(js_value thrown)
{
    walks.throwing = thrown;
}

/* A frame of cold code holds the offset of the instruction that the walk finds for it. */
static void learn(const call_frame *top, JSContextGroupRef vm)
{
    _Alignas(16) uint32_t walk[WALK_WORDS] = {0};
    walks.manner = WALK_AS_USUAL;
    jsc_start_walk(walk, top, vm, false);
    jsc_next_frame(walk);
    size_t count = 0, found = 0;
    for (size_t i = 0; i < FRAME_WORDS; i++) {
        if (walk[i] == top->caller->offset * INSTRUCTION_BYTE) {
            found = i;
            count++;
        }
    }
    walks.instruction_word = count == 1 ? found : 0;
}

static void step_back(uint32_t *frame, const call_frame *top)
{
    uint32_t *instruction = frame + walks.instruction_word;
    walks.is_native = !top->code;
    if (top->code && *instruction >= INSTRUCTION_BYTE && *instruction <= INT32_MAX)
        *instruction =
            walks.manner == WALK_FROM_FIRST_INSTRUCTION ? 0 : *instruction - INSTRUCTION_BYTE;
}

static bool is_of_program(const wtf_string *url)
{
    static const char prefix[] = "node:";
    if (!url || url->length == 0)
        return false;
    js_text text = wtf_string_text(url);
    return text.wide || text.length < strlen(prefix) ||
           memcmp(text.chars, prefix, strlen(prefix)) != 0;
}

static void note_frame(const void *frame)
{
    wtf_string *url = jsc_frame_url(frame).string;
    if (is_of_program(url)) {
        wtf_string_release(latest.url);
        latest.url = wtf_string_retain(url);
        latest.place = jsc_frame_position(frame);
        latest.thrown = walks.throwing;
    }
    wtf_string_release(url);
}

void jsc_start_walk(void *walk, const void *top, JSContextGroupRef vm, bool skips_top)
{
    ORIGINAL(jsc_start_walk)(walk, top, vm, skips_top);
    if (!top)
        return;
    if (walks.manner == WALK_TO_LEARN)
        learn(top, vm);
    else if (walks.manner != WALK_AS_USUAL)
        step_back(walk, top);
    /* A worker's uncaught error is reported by its parent. A native only passes a throw on. */
    if (walks.throwing && engine.is_first && ((const call_frame *)top)->code)
        note_frame(walk);
    walks.throwing = NULL;
}

js_value js_throw_site(js_value value)
{
    if (!latest.url || value != latest.thrown)
        return js_undefined();
    js_text text = wtf_string_text(latest.url);
    js_value url = text.wide ? js_string_from_utf16(text.chars, text.length)
                             : js_string_from_latin1(text.chars, text.length);
    js_value site[] = {url, js_number(latest.place.line), js_number(latest.place.column)};
    return url ? js_array(site, G_N_ELEMENTS(site)) : NULL;
}
