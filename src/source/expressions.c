/* Expressions. Precedence does not matter here, so operators are just what parts operands. */
#include "async_edits.h"

#include "power_edits.h"
#include "regexp_edits.h"
#include <string.h>

static bool has_arrow_just_ended(const scanner *self)
{
    return self->arrow_end == self->last.end;
}

/* Takes the token at hand to reach as far as `end`. */
static void advance_past(scanner *self, uint32_t end)
{
    if (end == 0)
        decline(self, SOURCE_INVALID);
    self->token.end = end;
    advance(self);
}

static void scan_regexp(scanner *self)
{
    source_range literal = {self->token.start, lexer_regex_end(&self->lexer, self->token.start)};
    advance_past(self, literal.end);
    edit_regexp(self, literal);
}

static void scan_template(scanner *self)
{
    for (;;) {
        uint32_t end = lexer_template_part_end(&self->lexer, self->token.start);
        advance_past(self, end);
        if (self->lexer.bytes[end - 1] == '`')
            return;
        scan_expression(self);
        if (self->token.kind != '}')
            decline(self, SOURCE_INVALID);
    }
}

/* Of an array, a call or brackets, which may turn out to hold parameters. */
static void scan_items(scanner *self, uint8_t closer)
{
    while (!accept(self, closer)) {
        if (accept(self, ','))
            continue;
        accept(self, TOKEN_ELLIPSIS);
        scan_assignment(self);
        if (self->token.kind != closer)
            expect(self, ',');
    }
}

/* ---- eval ---- */

/* A direct eval must stay one, so its argument is edited on the way in. Any other edits its own. */
static void scan_eval_arguments(scanner *self)
{
    bool sees_imports = self->kind == SOURCE_MODULE || self->kind == SOURCE_MODULE_EVAL;
    expect(self, '(');
    uint32_t start = self->token.start;
    if (self->token.kind != ')' && self->token.kind != TOKEN_ELLIPSIS) {
        scan_assignment(self);
        const char *method = sees_imports ? "moduleCode" : "code";
        edits_wrap(&self->edits, range_since(self, start),
                   edits_text(&self->edits, EDITS_HOST ".%s(", method), ")");
    }
    scan_items(self, ')');
}

static void scan_eval(scanner *self)
{
    advance(self);
    if (self->token.kind == '(')
        scan_eval_arguments(self);
}

/* ---- Arrow functions ---- */

static void scan_arrow_from_name(scanner *self, token parameter, bool is_async)
{
    scope own = scopes_enter(&self->scopes, false);
    declare(self, parameter, BINDING_LEXICAL);
    scan_arrow_body(self, is_async, parameter.start);
    scopes_leave(&self->scopes, own, false);
}

static void scan_arrow_from_bracket(scanner *self, bool is_async)
{
    scope own = scopes_enter(&self->scopes, false);
    uint32_t start = self->token.start;
    scan_parameters(self);
    scan_arrow_body(self, is_async, start);
    scopes_leave(&self->scopes, own, false);
}

/*
 * Parameters are first read as expressions. Only if an import's name is among them are they read
 * again, which is remembered, or nested ones would double the work at each level.
 */
static void scan_brackets_or_arrow(scanner *self, bool is_async)
{
    token bracket = self->token;
    gpointer key = GUINT_TO_POINTER(bracket.start);
    if (self->arrow_starts && g_hash_table_contains(self->arrow_starts, key)) {
        scan_arrow_from_bracket(self, is_async);
        return;
    }
    guint reference_count = self->scopes.references->len, edit_count = self->edits.list->len;
    advance(self);
    scan_items(self, ')');
    if (self->token.kind != TOKEN_ARROW)
        return;
    if (self->scopes.references->len == reference_count) {
        scan_arrow_body(self, is_async, bracket.start);
        return;
    }
    if (!self->arrow_starts)
        self->arrow_starts = g_hash_table_new(NULL, NULL);
    g_hash_table_add(self->arrow_starts, key);
    g_array_set_size(self->scopes.references, reference_count);
    g_array_set_size(self->edits.list, edit_count);
    self->token = bracket;
    scan_arrow_from_bracket(self, is_async);
}

/* ---- Operands ---- */

static bool begins_call(token next)
{
    return next.kind == '(' || next.kind == '`' || next.kind == TOKEN_OPTIONAL_DOT;
}

/* Eval finds an import through a `with`, whose object a call would get for `this`. */
static void detach_if_called(scanner *self, token name)
{
    token next = self->token;
    while (next.kind == ')' && self->before_last.kind == '(')
        next = peek_after(self, next);
    if (begins_call(next) && name.word != WORD_ASYNC)
        edits_wrap_token(&self->edits, range_of(name),
                         name.start == self->unseparated_start ? ";(0," : "(0,", ")");
}

void note_reference(scanner *self, token name, bool is_shorthand)
{
    if (self->kind == SOURCE_MODULE_EVAL)
        detach_if_called(self, name);
    uint32_t import = scopes_find_import(&self->scopes, name);
    if (!import)
        return;
    bool is_bracketed = self->token.kind == ')' && self->before_last.kind == '(';
    reference use = {range_of(name), import, is_shorthand, begins_call(self->token) || is_bracketed,
                     name.start == self->unseparated_start};
    g_array_append_val(self->scopes.references, use);
}

static void scan_identifier(scanner *self)
{
    token name = self->token;
    bool is_reserved_in_module = name.word == WORD_AWAIT || name.word == WORD_YIELD;
    if (!is_identifier(name) || (is_reserved_in_module && self->kind == SOURCE_MODULE))
        decline(self, SOURCE_INVALID);
    advance(self);
    self->last_place = (place){range_of(name), name.start};
    if (self->token.kind == TOKEN_ARROW)
        scan_arrow_from_name(self, name, false);
    else
        note_reference(self, name, false);
}

static void scan_async(scanner *self)
{
    token keyword = self->token, next = peek_after(self, keyword);
    if (is_at_function(self)) {
        scan_function(self, false);
    } else if (is_identifier(next) && !next.starts_line &&
               peek_after(self, next).kind == TOKEN_ARROW) {
        advance(self);
        scan_arrow_from_name(self, expect(self, TOKEN_NAME), true);
    } else if (next.kind == '(') {
        advance(self);
        guint reference_count = self->scopes.references->len;
        note_reference(self, keyword, false);
        bool is_import = self->scopes.references->len > reference_count;
        scan_brackets_or_arrow(self, true);
        if (is_import && has_arrow_just_ended(self))
            g_array_remove_index(self->scopes.references, reference_count);
    } else {
        scan_identifier(self);
    }
}

/* The engine's own import() always rejects, so the keyword becomes a property of the host. */
static void scan_import_expression(scanner *self)
{
    token keyword = expect(self, TOKEN_NAME), property = peek_after(self, self->token);
    if (self->token.kind != '(' && self->token.kind != '.')
        decline(self, SOURCE_INVALID);
    if (self->token.kind == '.' && self->kind != SOURCE_MODULE &&
        g_str_equal(scopes_spell(&self->scopes, property), "meta"))
        decline(self, SOURCE_HAS_MODULE_SYNTAX);
    edits_wrap_token(&self->edits, range_of(keyword), EDITS_HOST ".", NULL);
}

static void scan_word(scanner *self)
{
    switch (self->token.word) {
    case WORD_FUNCTION:
        scan_function(self, false);
        break;
    case WORD_CLASS:
        scan_class(self, false);
        break;
    case WORD_ASYNC:
        scan_async(self);
        break;
    case WORD_IMPORT:
        scan_import_expression(self);
        break;
    case WORD_NEW:
        advance(self);
        break;
    case WORD_EVAL:
        if (peek_after(self, self->token).kind != TOKEN_ARROW) {
            scan_eval(self);
            break;
        }
        G_GNUC_FALLTHROUGH;
    default:
        scan_identifier(self);
    }
}

static void scan_primary(scanner *self)
{
    switch (self->token.kind) {
    case TOKEN_NAME:
        scan_word(self);
        break;
    case TOKEN_NUMBER:
    case TOKEN_STRING:
    case TOKEN_PRIVATE_NAME:
        advance(self);
        break;
    case '(':
        scan_brackets_or_arrow(self, false);
        break;
    case '[':
        advance(self);
        scan_items(self, ']');
        break;
    case '{':
        scan_object(self);
        break;
    case '`':
        scan_template(self);
        break;
    case '/':
    case TOKEN_SLASH_EQUALS:
        scan_regexp(self);
        break;
    default:
        decline(self, SOURCE_INVALID);
    }
}

static void scan_member(scanner *self)
{
    if (!accept(self, TOKEN_NAME))
        expect(self, TOKEN_PRIVATE_NAME);
}

static void scan_suffixes(scanner *self, uint32_t start)
{
    bool is_optional = false;
    while (!has_arrow_just_ended(self)) {
        token opener = self->token;
        switch (opener.kind) {
        case '.':
            advance(self);
            scan_member(self);
            break;
        case TOKEN_OPTIONAL_DOT:
            is_optional = true;
            advance(self);
            if (self->token.kind != '(' && self->token.kind != '[')
                scan_member(self);
            break;
        case '(':
        case '[':
            advance(self);
            scan_items(self, self->last.kind == '(' ? ')' : ']');
            break;
        case '`':
            scan_template(self);
            break;
        default:
            if (!self->token.starts_line)
                accept(self, TOKEN_STEP);
            return;
        }
        if (!is_optional && (opener.kind == '.' || opener.kind == '['))
            self->last_place = (place){range_since(self, start), opener.start};
    }
}

static bool is_at_prefix(const scanner *self)
{
    token at = self->token;
    return at.kind == TOKEN_PREFIX || at.kind == TOKEN_SIGN || at.kind == TOKEN_STEP ||
           at.word == WORD_PREFIX || (at.word == WORD_NEW && peek_after(self, at).kind != '.');
}

static void scan_constructor(scanner *self)
{
    uint32_t start = self->token.start;
    token last_name = self->token;
    scan_primary(self);
    while (accept(self, '.')) {
        last_name = self->token;
        scan_member(self);
    }
    edit_construction(self, start, last_name);
}

void scan_unary(scanner *self)
{
    descend(self);
    uint32_t unary_start = self->token.start;
    bool constructs = false;
    for (; is_at_prefix(self); advance(self))
        constructs = self->token.word == WORD_NEW;
    if (self->token.word == WORD_AWAIT && self->function->is_async) {
        uint32_t keyword_start = expect(self, TOKEN_NAME).start, start = self->token.start;
        scan_unary(self);
        edit_await(self, keyword_start, start);
    } else {
        if (constructs)
            scan_constructor(self);
        else
            scan_primary(self);
        scan_suffixes(self, unary_start);
    }
    ascend(self);
}

/* ---- Operators ---- */

static void scan_yield(scanner *self)
{
    uint32_t keyword_start = self->token.start;
    advance(self);
    uint8_t next = self->token.kind;
    if (self->token.starts_line || next == ')' || next == ']' || next == '}' || next == ',' ||
        next == ';' || next == ':' || next == TOKEN_END || self->token.word == WORD_INFIX) {
        edit_bare_yield(self, keyword_start);
        return;
    }
    token first = self->token;
    bool delegates = accept(self, '*');
    scan_assignment(self);
    if (delegates)
        edit_delegation(self, keyword_start, range_of(first));
    else
        edit_yield(self, keyword_start, first.start);
}

static void scan_power(scanner *self)
{
    token base = self->token;
    scan_unary(self);
    if (self->token.kind != TOKEN_POWER || has_arrow_just_ended(self))
        return;
    token sign = expect(self, TOKEN_POWER), exponent = self->token;
    descend(self);
    scan_power(self);
    ascend(self);
    edit_power(self, base, sign, exponent);
}

static void scan_power_assignment(scanner *self, token base)
{
    place target = self->last_place;
    token sign = expect(self, TOKEN_POWER_UPDATE), exponent = self->token;
    descend(self);
    scan_assignment(self);
    ascend(self);
    edit_power_assignment(self, base, target, sign, exponent);
}

static bool is_at_operator(const scanner *self)
{
    switch (self->token.kind) {
    case TOKEN_OPERATOR:
    case TOKEN_SIGN:
    case TOKEN_UPDATE:
    case TOKEN_SLASH_EQUALS:
    case '*':
    case '/':
    case '=':
    case '?':
        return true;
    default:
        return self->token.word == WORD_INFIX;
    }
}

/* The `in` of a loop's head passes for an operator too. */
void scan_assignment(scanner *self)
{
    for (;;) {
        if (self->token.word == WORD_YIELD && self->function->is_generator) {
            descend(self);
            scan_yield(self);
            ascend(self);
            return;
        }
        token first = self->token;
        scan_power(self);
        if (self->token.kind == TOKEN_POWER_UPDATE && !has_arrow_just_ended(self)) {
            scan_power_assignment(self, first);
            return;
        }
        if (!is_at_operator(self) || has_arrow_just_ended(self))
            return;
        advance(self);
        if (self->last.kind == '?') {
            descend(self);
            scan_assignment(self);
            ascend(self);
            expect(self, ':');
        }
    }
}

void scan_expression(scanner *self)
{
    do
        scan_assignment(self);
    while (accept(self, ','));
}
