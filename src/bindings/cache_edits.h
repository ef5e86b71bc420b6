/* The scanner's edits of a large file, kept on disk so that the next run need not scan it. */
#ifndef RONDO_BINDINGS_CACHE_EDITS_H
#define RONDO_BINDINGS_CACHE_EDITS_H

#include "engine/engine.h"
#include "source/source.h"

/* As source_edit. `name` is the text's, if it has one. */
edited_source edit_cache_edit(source_text text, source_kind kind, const char *host,
                              source_judge *misjudges, js_value name);

#endif
