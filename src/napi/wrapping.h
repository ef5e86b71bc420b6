/* An addon's data on an object: wraps, externals and type tags. */
#ifndef RONDO_NAPI_WRAPPING_H
#define RONDO_NAPI_WRAPPING_H

#include "engine/engine.h"

bool wrapping_is_external(js_value value);

#endif
