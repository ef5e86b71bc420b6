/* Hidden state that util.inspect shows. Where a layout is not as expected, there is no answer. */
#ifndef RONDO_ENGINE_PREVIEWS_H
#define RONDO_ENGINE_PREVIEWS_H

#include "engine.h"

/* Undefined for what is not a proxy. */
js_value js_proxy_handler(js_value proxy);

/*
 * Moves `twin`, a new iterator of a Map or Set, to where `iterator` is. The caller finishes with
 * the twin before `iterator` next moves. Returns 0 for keys, 1 for values, 2 for entries, or -1.
 */
int js_copy_iterator(js_value iterator, js_value twin);

#endif
