/*
 * The engine cannot parse `using`. Each becomes a `const` that is handed to a Resources
 * (lib/internal/source/resources.js), and its scope goes inside a `try` that disposes of them.
 */
#ifndef RONDO_SOURCE_USING_EDITS_H
#define RONDO_SOURCE_USING_EDITS_H

#include "scanner.h"

/* One name serves every scope, as an inner one hides the outer. */
#define BEFORE_USING_SCOPE "const $using$=$rondo$.resources();try{"
const char *after_using_scope(const scanner *self, const list_state *list);

/* Reads `using` or `await using`, if a declaration begins here, and notes it in the list. */
bool accept_using(scanner *self, list_state *list, bool *is_async);
/* The expression that holds the variable's value. */
const char *hold_text(scanner *self, token name, bool is_async);

#endif
