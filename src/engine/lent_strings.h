/* Strings whose characters stay in the caller's memory. */
#ifndef RONDO_ENGINE_LENT_STRINGS_H
#define RONDO_ENGINE_LENT_STRINGS_H

#include "engine.h"

/* Whether this engine offers js_string_over. */
bool js_can_lend_text(void);
/* The length is at most INT32_MAX. `release` may be called on any thread, and on failure too. */
js_value js_string_over(js_text text, void (*release)(void *chars, void *context), void *context);

#endif
