/* Functions, what holds methods, and the patterns that declare names. */
#include "async_edits.h"
#include "hoisting.h"

/* ---- Patterns ---- */

static bool names_wrapper_parameter(scanner *self, token name)
{
    static const char *const names[] = {"exports",    "require",   "module",
                                        "__filename", "__dirname", NULL};
    return g_strv_contains(names, scopes_spell(&self->scopes, name));
}

static void note_global(scanner *self, token name, binding_kind kind)
{
    bool is_at_top = self->scopes.depth == 0;
    if (self->scopes.function_depth > 0 || (kind == BINDING_LEXICAL && !is_at_top))
        return;
    source_global found = {GLOBAL_VAR, range_of(name)};
    if (kind == BINDING_LEXICAL)
        found.kind = GLOBAL_LEXICAL;
    else if (kind == BINDING_FUNCTION)
        found.kind = is_at_top ? GLOBAL_FUNCTION : GLOBAL_BLOCK_FUNCTION;
    g_array_append_val(self->globals, found);
}

void declare(scanner *self, token name, binding_kind kind)
{
    bool is_at_top = self->scopes.depth == 0;
    if (kind == BINDING_VAR)
        note_var(self, name);
    if (self->globals)
        note_global(self, name, kind);
    if (self->kind != SOURCE_MODULE) {
        self->redeclares_wrapper |=
            is_at_top && kind == BINDING_LEXICAL && names_wrapper_parameter(self, name);
        return;
    }
    scopes_declare(&self->scopes, name, kind);
    if (is_at_top && self->is_exporting)
        add_link(self, LINK_EXPORT, name, name);
}

static token scan_key(scanner *self)
{
    token key = self->token;
    if (accept(self, '[')) {
        scan_assignment(self);
        expect(self, ']');
    } else if (!accept(self, TOKEN_NAME) && !accept(self, TOKEN_STRING) &&
               !accept(self, TOKEN_PRIVATE_NAME)) {
        expect(self, TOKEN_NUMBER);
        /* The lexer leaves an exponent's sign out. */
        if (accept(self, TOKEN_SIGN))
            expect(self, TOKEN_NUMBER);
    }
    return key;
}

static void scan_pattern_items(scanner *self, uint8_t closer, binding_kind kind)
{
    while (!accept(self, closer)) {
        if (accept(self, ','))
            continue;
        bool is_rest = accept(self, TOKEN_ELLIPSIS);
        if (closer == '}' && !is_rest &&
            (self->token.kind != TOKEN_NAME || peek_after(self, self->token).kind == ':')) {
            scan_key(self);
            expect(self, ':');
        }
        scan_pattern(self, kind);
        if (accept(self, '='))
            scan_assignment(self);
    }
}

void scan_pattern(scanner *self, binding_kind kind)
{
    if (is_identifier(self->token)) {
        declare(self, expect(self, TOKEN_NAME), kind);
        return;
    }
    bool is_array = accept(self, '[');
    if (!is_array)
        expect(self, '{');
    descend(self);
    scan_pattern_items(self, is_array ? ']' : '}', kind);
    ascend(self);
}

void scan_parameters(scanner *self)
{
    expect(self, '(');
    scan_pattern_items(self, ')', BINDING_LEXICAL);
}

/* ---- Functions ---- */

static void scan_body(scanner *self)
{
    expect(self, '{');
    scope own = scopes_enter(&self->scopes, true);
    list_state list = {0};
    uint32_t start = scan_statements(self, &list);
    edit_function_body(self, range_since(self, start));
    scopes_leave(&self->scopes, own, true);
    expect(self, '}');
}

static void scan_parameters_and_body(scanner *self, function_state own)
{
    function_state *outer = self->function;
    self->function = &own;
    uint32_t name_start = self->before_last.end;
    scope parameters = scopes_enter(&self->scopes, false);
    scan_parameters(self);
    scan_body(self);
    scopes_leave(&self->scopes, parameters, false);
    note_extent(self, false, name_start);
    self->function = outer;
}

void scan_arrow_body(scanner *self, bool is_async, uint32_t parameters_start)
{
    function_state *outer = self->function, own = {.is_async = is_async};
    expect(self, TOKEN_ARROW);
    self->function = &own;
    uint32_t start = self->token.start;
    if (self->token.kind == '{') {
        scan_body(self);
    } else {
        scan_assignment(self);
        edit_concise_body(self, start);
    }
    note_extent(self, false, parameters_start);
    self->function = outer;
    self->arrow_end = self->last.end;
}

bool is_at_function(const scanner *self)
{
    if (self->token.word != WORD_ASYNC)
        return self->token.word == WORD_FUNCTION;
    token next = peek_after(self, self->token);
    return next.word == WORD_FUNCTION && !next.starts_line;
}

/* An expression's name holds only inside it, so this enters a scope. */
static token scan_own_name(scanner *self, bool is_declaration, binding_kind kind, scope *own)
{
    token name = {.start = self->last.end, .end = self->last.end};
    if (is_identifier(self->token))
        name = expect(self, TOKEN_NAME);
    if (name.kind == TOKEN_NAME && is_declaration)
        declare(self, name, kind);
    *own = scopes_enter(&self->scopes, false);
    if (name.kind == TOKEN_NAME && !is_declaration)
        declare(self, name, BINDING_LEXICAL);
    return name;
}

token scan_function(scanner *self, bool is_declaration)
{
    function_state state = {.is_async = accept_word(self, WORD_ASYNC)};
    expect_word(self, WORD_FUNCTION);
    state.is_generator = accept(self, '*');
    scope own;
    bool stays_in_block = self->scopes.depth > 0 && (state.is_async || state.is_generator);
    binding_kind kind =
        self->kind == SOURCE_MODULE || stays_in_block ? BINDING_LEXICAL : BINDING_FUNCTION;
    token name = scan_own_name(self, is_declaration, kind, &own);
    scan_parameters_and_body(self, state);
    scopes_leave(&self->scopes, own, false);
    return name;
}

/* ---- Objects and classes ---- */

static bool begins_key(token next)
{
    return next.kind == TOKEN_NAME || next.kind == TOKEN_STRING || next.kind == TOKEN_NUMBER ||
           next.kind == TOKEN_PRIVATE_NAME || next.kind == '[' || next.kind == '*';
}

/* Reads a method whole. Of any other member it reads the key, and returns false. */
static bool scan_method(scanner *self, token *key)
{
    function_state state = {0};
    for (bool is_modifier = true; is_modifier;) {
        state.is_generator |= accept(self, '*');
        *key = scan_key(self);
        bool is_async = key->word == WORD_ASYNC && !self->token.starts_line;
        is_modifier =
            begins_key(self->token) && (is_async || key->word == WORD_GET ||
                                        key->word == WORD_SET || key->word == WORD_STATIC);
        state.is_async |= is_modifier && is_async;
    }
    if (self->token.kind != '(')
        return false;
    scan_parameters_and_body(self, state);
    return true;
}

static void scan_property(scanner *self)
{
    token key;
    if (accept(self, TOKEN_ELLIPSIS)) {
        scan_assignment(self);
    } else if (!scan_method(self, &key)) {
        if (self->token.kind != ':' && key.kind == TOKEN_NAME)
            note_reference(self, key, true);
        if (accept(self, ':') || accept(self, '='))
            scan_assignment(self);
    }
}

void scan_object(scanner *self)
{
    expect(self, '{');
    while (!accept(self, '}')) {
        scan_property(self);
        if (self->token.kind != '}')
            expect(self, ',');
    }
}

static void scan_class_member(scanner *self)
{
    token key;
    if (scan_method(self, &key))
        return;
    function_state *outer = self->function, own = {0};
    self->function = &own;
    if (key.word == WORD_STATIC && self->token.kind == '{') {
        scan_body(self);
    } else {
        if (accept(self, '='))
            scan_assignment(self);
        end_statement(self);
    }
    self->function = outer;
}

token scan_class(scanner *self, bool is_declaration)
{
    expect_word(self, WORD_CLASS);
    scope own;
    token name = scan_own_name(self, is_declaration, BINDING_LEXICAL, &own);
    if (accept_word(self, WORD_EXTENDS))
        scan_unary(self);
    expect(self, '{');
    while (!accept(self, '}'))
        if (!accept(self, ';'))
            scan_class_member(self);
    scopes_leave(&self->scopes, own, false);
    return name;
}
