/* The user's place for each of the engine's frames: lib/internal/record/stacks.js finds it once. */
#ifndef RONDO_RECORD_FRAMES_H
#define RONDO_RECORD_FRAMES_H

#include "call_stack.h"
#include "engine/live_frames.h"

/* Equal frames are one object, which is never freed. NULL if lib/ could not answer. */
const call_frame *call_frame_of(const js_frame *frame);
/* Much faster. False may mean only that its source has not been met. Not for a native's frame. */
bool call_frame_is_known_lib(const js_frame *frame);
/* From a FramePlace of lib/. False if it is none. */
bool call_frame_read_place(js_value place, call_frame *frame);

#endif
