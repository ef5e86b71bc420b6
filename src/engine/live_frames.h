/* Reads the stack of running JavaScript frame by frame, with no text made. For the first engine. */
#ifndef RONDO_ENGINE_LIVE_FRAMES_H
#define RONDO_ENGINE_LIVE_FRAMES_H

#include "engine.h"

/* Valid while it is being visited. */
typedef struct {
    uint32_t source;  /* no two texts ever have one number; 0 for a native */
    const void *walk; /* private */
} js_frame;

typedef struct {
    uint32_t line, column;
} js_position;

/* A frame that can be asked about until the walk ends. */
typedef struct {
    js_frame frame;
    _Alignas(16) const void *words[32]; /* private */
} js_kept_frame;

void js_frame_keep(const js_frame *frame, js_kept_frame *kept);

typedef struct {
    size_t count;  /* of the machine frames that decide what it found; 0 if they alone do not */
    bool is_whole; /* it went to the end of the stack */
} js_walked;

/* From a native, with its own arguments, before the first walk. False if it threw. */
bool js_frames_open(js_args args);
/*
 * Innermost first, for as long as `visit` returns true. That may call JavaScript. The result is for
 * js_frames_remember.
 */
js_walked js_frames_walk(bool (*visit)(const js_frame *frame, void *data), void *data);

/* Keeps what the walk that has just ended found, if it can tell when that holds again. */
void js_frames_remember(uint8_t question, js_walked walked, const void *answer);
/* The answer of an earlier walk over the very same calls, or NULL. Far cheaper than a walk. */
const void *js_frames_recall(uint8_t question);

/* Of a frame that has a source. It costs as much as the step to the frame. */
js_position js_frame_position(const js_frame *frame);
/* These are slower. Each text is for g_free, and "" if the frame has none. */
char *js_frame_function(const js_frame *frame);
char *js_frame_url(const js_frame *frame);
/* A helper inside the engine, which an error's stack leaves out too. */
bool js_frame_is_private(const js_frame *frame);

#endif
