/* Finds where a module uses its imports, passing over inner names that hide them. */
#ifndef RONDO_SOURCE_SCOPES_H
#define RONDO_SOURCE_SCOPES_H

#include "lexer.h"

typedef enum {
    BINDING_LEXICAL,
    BINDING_VAR,
    BINDING_FUNCTION /* hoisted, outside a module */
} binding_kind;

typedef struct {
    source_range range;
    uint32_t import; /* its number, from 1 */
    bool is_shorthand, may_be_called, needs_semicolon;
} reference;

typedef struct {
    source_text text;
    GHashTable *imports, *top_names;
    uint64_t import_lengths[UINT8_MAX + 1]; /* by first byte, to spare most names the table */
    GString *name;
    GArray *references, *declarations;
    GArray *hiders; /* by import, the last scope that declared it */
    unsigned depth, function_depth, count;
} scopes;

typedef struct {
    uint32_t first_reference, first_declaration;
} scope;

void scopes_open(scopes *self, source_text text);
void scopes_close(scopes *self);
/* For another pass, in which the imports are known from the start. */
void scopes_restart(scopes *self);

/* Its characters in UTF-8, until the next call. */
const char *scopes_spell(scopes *self, token name);

void scopes_add_import(scopes *self, token name);
uint32_t scopes_find_import(scopes *self, token name); /* 0 for none */

/* Only a function's body, or what is like one, holds its `var`s. */
scope scopes_enter(scopes *self, bool holds_vars);
void scopes_leave(scopes *self, scope left, bool holds_vars);
void scopes_declare(scopes *self, token name, binding_kind kind);

bool scopes_top_declares(scopes *self, token name);
bool scopes_top_redeclares_import(const scopes *self);

#endif
