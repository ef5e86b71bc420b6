/* Strings whose characters stay in the caller's memory. */
#ifndef RONDO_ENGINE_LENT_STRINGS_H
#define RONDO_ENGINE_LENT_STRINGS_H

#include "engine.h"

/* Whether js_string_over takes this text: the engine must offer it, and the text have a length. */
bool js_can_lend_text(js_text text);
/* `release` may be called on any thread, and is called on failure too. */
js_value js_string_over(js_text text, void (*release)(void *chars, void *context), void *context);

#endif
