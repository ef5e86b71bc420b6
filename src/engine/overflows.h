/*
 * The deepest of endless async calls rejects its promise with the stack's overflow. The stack may
 * then overflow again, in the engine's own code or in a `then`, before the promise has a handler.
 * The second error goes on in place of the first, so the first must not count as unhandled.
 */
#ifndef RONDO_ENGINE_OVERFLOWS_H
#define RONDO_ENGINE_OVERFLOWS_H

#include "engine.h"

/* For each RangeError of the engine's, before it is thrown. It runs no JavaScript. */
void overflows_note(js_value error, js_text message);

#endif
