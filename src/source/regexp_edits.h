/* A valid `v` literal that the engine's parser refuses is compiled when it is evaluated. */
#ifndef RONDO_SOURCE_REGEXP_EDITS_H
#define RONDO_SOURCE_REGEXP_EDITS_H

#include "scanner.h"

/* False only if no literal in the text has the flag. */
bool may_have_set_flag(const lexer *text);
void edit_regexp(scanner *self, source_range literal);

#endif
