/* Cheaper and weaker ways than js_hold to keep a value that the C stack does not hold. */
#ifndef RONDO_ENGINE_ROOTS_H
#define RONDO_ENGINE_ROOTS_H

#include "engine.h"

/* A stack of values that the collector keeps alive. Pushing is false if it threw. */
bool js_roots_push(js_value value);
size_t js_roots_height(void);
js_value js_roots_at(size_t index);
void js_roots_replace(size_t index, js_value value);
void js_roots_cut(size_t height);

typedef const struct OpaqueJSWeak *js_weak;

js_weak js_weak_make(js_value object_or_symbol);
js_value js_weak_get(js_weak weak); /* NULL once it is collected */
void js_weak_free(js_weak weak);

#endif
