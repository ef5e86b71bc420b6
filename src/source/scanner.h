/*
 * What the files of the scanner share. It follows the grammar in one pass and builds no tree. It
 * takes all that is valid and much that is not, since the engine parses the result anyway.
 */
#ifndef RONDO_SOURCE_SCANNER_H
#define RONDO_SOURCE_SCANNER_H

#include "edits.h"
#include "lexer.h"
#include "scopes.h"

#include <setjmp.h>

typedef struct {
    bool is_async, is_generator;
    bool is_top_level;
    bool delegates;       /* it is async, and has a yield* */
    unsigned pause_count; /* awaits and yields so far */
} function_state;

/* What a list of statements declares. */
typedef struct {
    bool has_using, has_await_using;
} list_state;

typedef struct {
    uint32_t end;
    uint8_t kind, word;
} past_token;

/* A name or a property, which may turn out to be assigned to. */
typedef struct {
    source_range whole;
    uint32_t accessor; /* where its last `.` or `[` stands. For a name, its start. */
} place;

typedef struct {
    source_kind kind;
    source_judge *misjudges;
    bool has_asked_judge;
    lexer lexer;
    edits edits;
    scopes scopes;
    edited_source *result;
    GArray *hoisted;           /* for hoisting.c */
    GArray *globals, *extents; /* NULL unless they are asked for */
    jmp_buf on_decline;

    token token;
    past_token last, before_last;
    place last_place;
    unsigned depth;
    function_state *function;
    list_state *list;
    uint32_t arrow_end;         /* of the last arrow function, which no operator can follow */
    uint32_t unseparated_start; /* of the last statement that followed one with no semicolon */
    GHashTable *arrow_starts;   /* brackets that turned out to hold parameters */
    bool is_exporting;          /* what is declared at the top level */
    bool has_code;              /* other than imports, so far */
    bool has_late_import;
    bool redeclares_wrapper; /* a name of the CommonJS wrapper, which only a module may */
} scanner;

/* ---- Tokens ---- */

_Noreturn void decline(scanner *self, source_status why);

/* A name as inserted text can have it. It lasts as long as the edits. */
const char *spell_in_ascii(scanner *self, token name);

static inline void advance(scanner *self)
{
    self->before_last = self->last;
    self->last = (past_token){self->token.end, self->token.kind, self->token.word};
    self->token = lexer_token_after(&self->lexer, self->token.end);
}

static inline token peek_after(const scanner *self, token before)
{
    return lexer_token_after(&self->lexer, before.end);
}

static inline bool accept(scanner *self, uint8_t kind)
{
    if (self->token.kind != kind)
        return false;
    advance(self);
    return true;
}

static inline bool accept_word(scanner *self, word wanted)
{
    return self->token.word == wanted && accept(self, TOKEN_NAME);
}

static inline token expect(scanner *self, uint8_t kind)
{
    token found = self->token;
    if (!accept(self, kind))
        decline(self, SOURCE_INVALID);
    return found;
}

static inline void expect_word(scanner *self, word wanted)
{
    if (!accept_word(self, wanted))
        decline(self, SOURCE_INVALID);
}

static inline bool is_identifier(token name)
{
    return name.kind == TOKEN_NAME && name.word < FIRST_RESERVED_WORD;
}

static inline source_range range_of(token whole)
{
    return (source_range){whole.start, whole.end};
}

/* From `start` to the end of what has been read. */
static inline source_range range_since(const scanner *self, uint32_t start)
{
    return (source_range){start, self->last.end};
}

/* Of the function or loop that has just been read. */
static inline void note_extent(scanner *self, bool is_loop, uint32_t start)
{
    if (self->extents)
        g_array_append_val(self->extents, ((source_extent){is_loop, range_since(self, start)}));
}

/* Each function that can call itself counts its depth, so that the C stack holds. */
enum { MAX_NESTING = 4000 };

static inline void descend(scanner *self)
{
    if (++self->depth > MAX_NESTING)
        decline(self, SOURCE_TOO_DEEP);
}

static inline void ascend(scanner *self)
{
    self->depth--;
}

/* ---- The grammar ---- */

void scan_expression(scanner *self);
void scan_assignment(scanner *self);
void scan_unary(scanner *self);
/* Of the name that was just read. */
void note_reference(scanner *self, token name, bool is_shorthand);

void scan_pattern(scanner *self, binding_kind kind);
void declare(scanner *self, token name, binding_kind kind);
void scan_parameters(scanner *self);
bool is_at_function(const scanner *self);
/* Each returns its name, or an empty token where that would be. */
token scan_function(scanner *self, bool is_declaration);
token scan_class(scanner *self, bool is_declaration);
void scan_arrow_body(scanner *self, bool is_async, uint32_t parameters_start);
void scan_object(scanner *self);

void scan_statement(scanner *self);
/* Until a closing brace or the end. Returns where the directives end. */
uint32_t scan_statements(scanner *self, list_state *list);
void end_statement(scanner *self);

void scan_import(scanner *self);
void scan_export(scanner *self);
void add_link(scanner *self, source_link_kind kind, token from, token to);
void finish_module(scanner *self, const list_state *top);

#endif
