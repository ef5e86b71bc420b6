#include "async_edits.h"
#include "hoisting.h"
#include "using_edits.h"

/* An inserted bracket could join two statements that no semicolon parts. */
void end_statement(scanner *self)
{
    if (accept(self, ';'))
        return;
    if (!self->token.starts_line && self->token.kind != '}' && self->token.kind != TOKEN_END)
        decline(self, SOURCE_INVALID);
    if (edits_last_appends_at(&self->edits, self->last.end))
        edits_append(&self->edits, self->last.end, ";");
    self->unseparated_start = self->token.start;
}

static bool has_paused_since(const scanner *self, unsigned pause_count)
{
    return self->function->pause_count != pause_count;
}

/* ---- Declarations ---- */

typedef struct {
    bool is_using, is_async;
    token name; /* the last, of a `using` */
} declaration;

static bool is_at_let(const scanner *self)
{
    if (self->token.word != WORD_LET)
        return false;
    token next = peek_after(self, self->token);
    return is_identifier(next) || next.kind == '[' || next.kind == '{';
}

static bool accept_declaration(scanner *self, list_state *list, declaration *found)
{
    *found = (declaration){0};
    binding_kind kind = self->token.word == WORD_VAR ? BINDING_VAR : BINDING_LEXICAL;
    if (self->token.word == WORD_VAR || self->token.word == WORD_CONST || is_at_let(self))
        advance(self);
    else if (!(found->is_using = accept_using(self, list, &found->is_async)))
        return false;
    do {
        found->name = self->token;
        scan_pattern(self, kind);
        if (!accept(self, '='))
            continue;
        scan_assignment(self);
        /* An empty pattern binds nothing, and lets each value be held before the next is made. */
        if (found->is_using)
            edits_append(
                &self->edits, self->last.end,
                edits_text(&self->edits, ",{}=%s", hold_text(self, found->name, found->is_async)));
    } while (accept(self, ','));
    return true;
}

/* ---- Lists ---- */

static uint32_t scan_directives(scanner *self)
{
    uint32_t end = self->last.end;
    while (self->token.kind == TOKEN_STRING) {
        uint32_t string_end = self->token.end;
        scan_statement(self);
        if ((self->last.kind == ';' ? self->before_last : self->last).end != string_end)
            break;
        end = self->last.end;
    }
    return end;
}

static uint32_t scan_list(scanner *self, list_state *list, bool is_body)
{
    guint first_name = self->hoisted->len;
    list_state *outer = self->list;
    self->list = list;
    uint32_t first = self->token.start, opening = self->last.end, start = scan_directives(self);
    while (self->token.kind != '}' && self->token.kind != TOKEN_END)
        scan_statement(self);
    /* A module is wrapped from outside, to take in its exports too. */
    bool is_module = !outer && self->kind == SOURCE_MODULE;
    source_range code = range_since(self, start == opening ? first : start);
    if (is_body && !is_module && (list->has_using || self->function->is_async))
        edit_shared_names(self, first_name, code.start);
    if (is_body)
        g_array_set_size(self->hoisted, first_name);
    if (list->has_using && !is_module)
        edits_wrap(&self->edits, code, ";" BEFORE_USING_SCOPE, after_using_scope(self, list));
    self->list = outer;
    return start;
}

uint32_t scan_statements(scanner *self, list_state *list)
{
    return scan_list(self, list, true);
}

static void scan_block(scanner *self)
{
    expect(self, '{');
    scope own = scopes_enter(&self->scopes, false);
    scan_list(self, &(list_state){0}, false);
    scopes_leave(&self->scopes, own, false);
    expect(self, '}');
}

/* ---- Compound statements ---- */

static void scan_condition(scanner *self)
{
    expect(self, '(');
    scan_expression(self);
    expect(self, ')');
}

/* A long chain of `else if` is no deeper than a short one. */
static void scan_if(scanner *self)
{
    while (accept_word(self, WORD_IF)) {
        scan_condition(self);
        scan_statement(self);
        if (!accept_word(self, WORD_ELSE))
            return;
    }
    scan_statement(self);
}

static void scan_do(scanner *self)
{
    scan_statement(self);
    expect_word(self, WORD_WHILE);
    scan_condition(self);
    if (!accept(self, ';'))
        self->unseparated_start = self->token.start;
}

/* An await that throws in the body closes the iterator, which needs the context. */
static void scan_for_of(scanner *self, bool awaits, const declaration *head, const list_state *list)
{
    uint32_t start = self->token.start;
    scan_assignment(self);
    if (awaits)
        edit_async_iterable(self, start);
    expect(self, ')');
    unsigned pause_count = self->function->pause_count;
    start = self->token.start;
    scan_statement(self);
    if (head->is_using)
        edits_wrap(&self->edits, range_since(self, start),
                   edits_text(&self->edits, "{" BEFORE_USING_SCOPE "%s;",
                              hold_text(self, head->name, head->is_async)),
                   edits_text(&self->edits, "%s}", after_using_scope(self, list)));
    else if (has_paused_since(self, pause_count))
        edit_guarded_body(self, start);
}

static void scan_for(scanner *self, uint32_t labels_start)
{
    bool awaits = accept_word(self, WORD_AWAIT);
    if (awaits && !self->function->is_async)
        decline(self, SOURCE_INVALID);
    expect(self, '(');
    scope own = scopes_enter(&self->scopes, false);
    list_state list = {0};
    declaration head;
    if (!accept_declaration(self, &list, &head) && self->token.kind != ';')
        scan_expression(self);
    if (accept_word(self, WORD_OF)) {
        scan_for_of(self, awaits, &head, &list);
    } else {
        while (accept(self, ';') || accept_word(self, WORD_INFIX))
            if (self->token.kind != ';' && self->token.kind != ')')
                scan_expression(self);
        expect(self, ')');
        scan_statement(self);
        if (head.is_using)
            edits_wrap(&self->edits, range_since(self, labels_start), "{" BEFORE_USING_SCOPE,
                       edits_text(&self->edits, "%s}", after_using_scope(self, &list)));
    }
    scopes_leave(&self->scopes, own, false);
}

static void scan_switch(scanner *self)
{
    scan_condition(self);
    expect(self, '{');
    scope own = scopes_enter(&self->scopes, false);
    list_state *outer = self->list, list = {0};
    self->list = &list;
    while (!accept(self, '}')) {
        if (accept_word(self, WORD_CASE)) {
            scan_expression(self);
            expect(self, ':');
        } else if (accept_word(self, WORD_DEFAULT)) {
            expect(self, ':');
        } else {
            scan_statement(self);
        }
    }
    if (list.has_using)
        decline(self, SOURCE_INVALID);
    self->list = outer;
    scopes_leave(&self->scopes, own, false);
}

static void scan_handler(scanner *self, unsigned pause_count)
{
    if (has_paused_since(self, pause_count))
        edit_handler(self, self->token.end);
    scan_block(self);
}

static void scan_try(scanner *self)
{
    unsigned pause_count = self->function->pause_count;
    uint32_t start = self->token.start;
    scan_block(self);
    if (self->token.word == WORD_CATCH)
        edit_caught_block(self, start);
    if (accept_word(self, WORD_CATCH)) {
        scope own = scopes_enter(&self->scopes, false);
        if (self->token.kind == '(')
            scan_parameters(self);
        scan_handler(self, pause_count);
        scopes_leave(&self->scopes, own, false);
    }
    if (accept_word(self, WORD_FINALLY))
        scan_handler(self, pause_count);
}

/* Its object may claim every name, so a second `with`, which uses none, binds ours again. */
static void scan_with(scanner *self)
{
    expect(self, '(');
    uint32_t start = self->token.start;
    scan_expression(self);
    source_range object = range_since(self, start);
    expect(self, ')');
    unsigned pause_count = self->function->pause_count, edit_count = self->edits.list->len;
    start = self->token.start;
    scan_statement(self);
    if (self->edits.list->len == edit_count)
        return;
    if (has_paused_since(self, pause_count))
        edit_guarded_body(self, start);
    edits_wrap(&self->edits, object, "$rondo$.offerScope((", "))");
    edits_prepend(&self->edits, start, "with((function(){return this})().$scope$)");
}

/* ---- Simple statements ---- */

static bool is_at_end_of_statement(const scanner *self)
{
    token next = self->token;
    return next.starts_line || next.kind == ';' || next.kind == '}' || next.kind == TOKEN_END;
}

static void scan_return(scanner *self, uint32_t keyword_start)
{
    if (self->function->is_top_level && self->kind == SOURCE_MODULE)
        decline(self, SOURCE_INVALID);
    uint32_t start = self->token.start;
    if (!is_at_end_of_statement(self)) {
        scan_expression(self);
        edit_return(self, start);
    }
    end_statement(self);
    edit_return_statement(self, keyword_start);
}

static void scan_jump(scanner *self)
{
    if (!is_at_end_of_statement(self))
        expect(self, TOKEN_NAME);
    end_statement(self);
}

/* False, with nothing read, unless a word begins a statement of its own here. */
static bool accept_keyword_statement(scanner *self, uint32_t labels_start)
{
    if (self->token.word == WORD_IF) {
        scan_if(self);
    } else if (self->token.word == WORD_RETURN) {
        scan_return(self, expect(self, TOKEN_NAME).start);
    } else if (is_at_function(self)) {
        uint32_t start = self->token.start;
        note_function(self, scan_function(self, true), start);
    } else if (self->token.word == WORD_CLASS) {
        scan_class(self, true);
    } else if (accept_word(self, WORD_FOR)) {
        scan_for(self, labels_start);
        note_extent(self, true, labels_start);
    } else if (accept_word(self, WORD_WHILE)) {
        scan_condition(self);
        scan_statement(self);
        note_extent(self, true, labels_start);
    } else if (accept_word(self, WORD_DO)) {
        scan_do(self);
        note_extent(self, true, labels_start);
    } else if (accept_word(self, WORD_SWITCH)) {
        scan_switch(self);
    } else if (accept_word(self, WORD_TRY)) {
        scan_try(self);
    } else if (accept_word(self, WORD_WITH)) {
        scan_with(self);
    } else if (accept_word(self, WORD_JUMP)) {
        scan_jump(self);
    } else if (accept_word(self, WORD_THROW)) {
        scan_expression(self);
        end_statement(self);
    } else {
        declaration found;
        if (!accept_declaration(self, self->list, &found))
            return false;
        end_statement(self);
    }
    return true;
}

static bool accept_module_statement(scanner *self)
{
    bool is_export = self->token.word == WORD_EXPORT;
    if (!is_export && self->token.word != WORD_IMPORT)
        return false;
    uint8_t next = peek_after(self, self->token).kind;
    if (!is_export && (next == '(' || next == '.'))
        return false;
    if (self->kind != SOURCE_MODULE)
        decline(self, SOURCE_HAS_MODULE_SYNTAX);
    if (self->depth > 1)
        decline(self, SOURCE_INVALID);
    if (is_export)
        scan_export(self);
    else
        scan_import(self);
    return true;
}

/* A label looks like an expression until its colon. */
static bool accept_label_or_scan_expression(scanner *self)
{
    token first = self->token;
    guint reference_count = self->scopes.references->len;
    scan_expression(self);
    if (first.kind == TOKEN_NAME && self->last.end == first.end && accept(self, ':')) {
        g_array_set_size(self->scopes.references, reference_count);
        return true;
    }
    end_statement(self);
    return false;
}

void scan_statement(scanner *self)
{
    descend(self);
    uint32_t start = self->token.start;
    if (!accept_module_statement(self)) {
        self->has_code |= self->token.kind != ';';
        while (!accept(self, ';')) {
            if (self->token.kind == '{') {
                scan_block(self);
                break;
            }
            if ((self->token.word != WORD_NONE && accept_keyword_statement(self, start)) ||
                !accept_label_or_scan_expression(self))
                break;
        }
    }
    ascend(self);
}
