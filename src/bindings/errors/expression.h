/*
 * Reads as much of a quoted expression as a message needs. It is cut into parts: a word, a string,
 * a bracket with all that it holds, or a sign. A regular expression can mislead it, and the
 * expression then has no parts. Results are for g_free, and NULL if the form is another.
 */
#ifndef RONDO_BINDINGS_ERRORS_EXPRESSION_H
#define RONDO_BINDINGS_ERRORS_EXPRESSION_H

#include <glib.h>
#include <stdbool.h>

/* Parts of an expression, which owns them. */
typedef struct {
    char **items;
    size_t count;
} parts;

/* The caller frees the list, which ends with NULL. */
GPtrArray *expression_split(const char *text);

/* The index of a keyword or sign, or `count`. */
size_t parts_find(parts all, const char *wanted);
parts parts_before(parts all, size_t end);
parts parts_after(parts all, size_t index);
/* Whether the last part starts with this. */
bool parts_end_with(parts all, char opening);

/* What an assignment, `++`, `--` or `delete` changes. Any other expression is given whole. */
parts parts_target(parts all);
bool parts_are_name(parts all);
/* The x of `a.x`, `a['x']` and the like. */
char *parts_key(parts all);
/* As V8 writes it, with no arguments: `a.b(...).c`. */
char *parts_brief(parts all);

#endif
