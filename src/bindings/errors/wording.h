/* V8's words for the engine's errors. */
#ifndef RONDO_BINDINGS_ERRORS_WORDING_H
#define RONDO_BINDINGS_ERRORS_WORDING_H

#include "engine/errors.h"

js_reworder wording_of;

/* In UTF-8, for g_free, and without what rondo has inserted. */
char *as_written(js_text text);

#endif
