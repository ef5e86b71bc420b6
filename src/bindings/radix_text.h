/* A number's text in another radix than ten. The standard leaves the last digits open. */
#ifndef RONDO_BINDINGS_RADIX_TEXT_H
#define RONDO_BINDINGS_RADIX_TEXT_H

#include "engine/engine.h"

/* With the digits that Node gives. `value` is finite, and `radix` from 2 to 36. */
js_value radix_text(double value, int radix);

#endif
