/*
 * The body of an async function, or of one with a `using`, goes inside a `try`. In a block, a
 * function cannot share its name with a `var` or another function. So such a function becomes a
 * `var`, which is assigned as the body begins.
 */
#ifndef RONDO_SOURCE_HOISTING_H
#define RONDO_SOURCE_HOISTING_H

#include "scanner.h"

typedef struct {
    token name;
    source_range function; /* empty for a `var` */
    unsigned depth;
} hoisted_name;

void note_var(scanner *self, token name);
/* Of the declaration that has just been read. */
void note_function(scanner *self, token name, uint32_t start);
/* For the body that has just been read, whose names begin at index `first`. */
void edit_shared_names(scanner *self, guint first, uint32_t body_start);

#endif
