/* Where call stacks come from: the part of call_stack.h that knows the engine. */
#ifndef RONDO_CALL_STACK_SOURCE_H
#define RONDO_CALL_STACK_SOURCE_H

#include "call_stack.h"
#include "engine/engine.h"

/* Gives `locate` of lib/internal/record/stacks.js. Until then there are no stacks. */
void call_stack_serve(js_value locate);
/* A new stack of one frame, from a FramePlace of lib/. NULL if that is none. */
const call_stack *call_stack_at(const char *function, js_value place);

#endif
