/*
 * Imports and exports. They are listed for the loader and taken out of the text, and each use of an
 * import becomes a property of `$imports$`. lib/internal/source/module_shape.js adds the rest.
 */
#include "async_edits.h"
#include "using_edits.h"

static const token no_token;

void add_link(scanner *self, source_link_kind kind, token from, token to)
{
    source_link link = {kind, range_of(from), range_of(to)};
    g_array_append_val(self->result->links, link);
}

static token scan_export_name(scanner *self)
{
    return expect(self, self->token.kind == TOKEN_STRING ? TOKEN_STRING : TOKEN_NAME);
}

static void scan_request(scanner *self)
{
    add_link(self, LINK_REQUEST, expect(self, TOKEN_STRING), no_token);
    if (!accept_word(self, WORD_WITH))
        return;
    expect(self, '{');
    while (!accept(self, '}')) {
        token key = scan_export_name(self);
        expect(self, ':');
        add_link(self, LINK_ATTRIBUTE, key, expect(self, TOKEN_STRING));
        if (self->token.kind != '}')
            expect(self, ',');
    }
}

/* The semicolon stays, as it may be a probe's. */
static void end_and_blank(scanner *self, uint32_t start)
{
    edits_blank(&self->edits, range_since(self, start));
    end_statement(self);
}

/* ---- Imports ---- */

static void bind_import(scanner *self, source_link_kind kind, token from, token to)
{
    if (!is_identifier(to))
        decline(self, SOURCE_INVALID);
    self->has_late_import |= self->has_code;
    scopes_add_import(&self->scopes, to);
    add_link(self, kind, from, to);
}

static void scan_import_list(scanner *self)
{
    if (accept(self, '*')) {
        expect_word(self, WORD_AS);
        token name = expect(self, TOKEN_NAME);
        bind_import(self, LINK_IMPORT_NAMESPACE, name, name);
        return;
    }
    expect(self, '{');
    while (!accept(self, '}')) {
        token from = scan_export_name(self);
        bind_import(self, LINK_IMPORT, from,
                    accept_word(self, WORD_AS) ? expect(self, TOKEN_NAME) : from);
        if (self->token.kind != '}')
            expect(self, ',');
    }
}

/* `import source from "x"` names a default import, and `import source from from "x"` does not. */
static bool is_at_source_phase(scanner *self)
{
    token first = self->token;
    if (first.kind != TOKEN_NAME || first.has_escape ||
        !g_str_equal(scopes_spell(&self->scopes, first), "source"))
        return false;
    token name = peek_after(self, first);
    return name.kind == TOKEN_NAME && peek_after(self, name).word == WORD_FROM;
}

void scan_import(scanner *self)
{
    uint32_t start = expect(self, TOKEN_NAME).start;
    if (is_at_source_phase(self)) {
        advance(self);
        token name = expect(self, TOKEN_NAME);
        bind_import(self, LINK_IMPORT_SOURCE, name, name);
        expect_word(self, WORD_FROM);
    } else if (self->token.kind != TOKEN_STRING) {
        token name = self->token;
        bool has_default = accept(self, TOKEN_NAME);
        if (has_default)
            bind_import(self, LINK_IMPORT_DEFAULT, name, name);
        if (!has_default || accept(self, ','))
            scan_import_list(self);
        expect_word(self, WORD_FROM);
    }
    scan_request(self);
    end_and_blank(self, start);
}

/* ---- Exports ---- */

static void scan_export_list(scanner *self)
{
    GArray *links = self->result->links;
    guint first = links->len;
    while (!accept(self, '}')) {
        token from = scan_export_name(self);
        add_link(self, LINK_EXPORT, from,
                 accept_word(self, WORD_AS) ? scan_export_name(self) : from);
        if (self->token.kind != '}')
            expect(self, ',');
    }
    if (!accept_word(self, WORD_FROM))
        return;
    for (guint i = first; i < links->len; i++)
        g_array_index(links, source_link, i).kind = LINK_FORWARD;
    scan_request(self);
}

static void scan_export_all(scanner *self)
{
    token name = accept_word(self, WORD_AS) ? scan_export_name(self) : no_token;
    add_link(self, name.end ? LINK_FORWARD_NAMESPACE : LINK_FORWARD_ALL, name, name);
    expect_word(self, WORD_FROM);
    scan_request(self);
}

static void scan_export_default(scanner *self, token keyword)
{
    uint32_t start = self->token.start;
    bool is_function = is_at_function(self), is_class = self->token.word == WORD_CLASS;
    token name = no_token;
    if (is_function || is_class)
        name = is_function ? scan_function(self, true) : scan_class(self, true);
    else
        scan_assignment(self);

    if (name.kind == TOKEN_NAME) {
        add_link(self, LINK_EXPORT, name, keyword);
    } else if (is_function) {
        add_link(self, LINK_EXPORT_FUNCTION, keyword, keyword);
        edits_append(&self->edits, name.end, "$default$");
    } else {
        add_link(self, LINK_EXPORT_VALUE, keyword, keyword);
        /* As a property's value, an anonymous function or class gets the name "default". */
        edits_wrap(&self->edits, range_since(self, start),
                   "const $default$={default:", "}.default;");
        if (!is_class)
            end_statement(self);
    }
}

static bool is_at_declaration(const scanner *self)
{
    word first = self->token.word;
    return first == WORD_VAR || first == WORD_LET || first == WORD_CONST || first == WORD_CLASS ||
           is_at_function(self);
}

void scan_export(scanner *self)
{
    uint32_t start = expect(self, TOKEN_NAME).start;
    token keyword = self->token;
    if (accept(self, '{') || accept(self, '*')) {
        if (keyword.kind == '{')
            scan_export_list(self);
        else
            scan_export_all(self);
        end_and_blank(self, start);
        return;
    }
    bool is_default = accept_word(self, WORD_DEFAULT);
    if (!is_default && !is_at_declaration(self))
        decline(self, SOURCE_INVALID);
    edits_blank(&self->edits, range_since(self, start));
    self->has_code = true;
    self->is_exporting = !is_default;
    if (is_default)
        scan_export_default(self, keyword);
    else
        scan_statement(self);
    self->is_exporting = false;
}

/* ---- The whole ---- */

/* The engine cannot see these faults, as the imports and exports are gone. */
static void check_names(scanner *self)
{
    GArray *links = self->result->links;
    if (scopes_top_redeclares_import(&self->scopes))
        decline(self, SOURCE_INVALID);
    for (guint i = 0; i < links->len; i++) {
        const source_link *link = &g_array_index(links, source_link, i);
        token local = {.start = link->from.start, .end = link->from.end, .has_escape = true};
        if (link->kind == LINK_EXPORT && !scopes_top_declares(&self->scopes, local))
            decline(self, SOURCE_INVALID);
    }
}

/* Called as a property, a function would get `$imports$` for `this`. */
static void edit_reference(scanner *self, const reference *use)
{
    if (use->is_shorthand) {
        const char *name =
            spell_in_ascii(self, (token){.start = use->range.start, .end = use->range.end});
        edits_wrap_token(&self->edits, use->range, NULL,
                         edits_text(&self->edits, ":$imports$.%s", name));
    } else if (use->may_be_called) {
        const char *before = use->needs_semicolon ? ";(0,$imports$." : "(0,$imports$.";
        edits_wrap_token(&self->edits, use->range, before, ")");
    } else {
        edits_wrap_token(&self->edits, use->range, "$imports$.", NULL);
    }
}

void finish_module(scanner *self, const list_state *top)
{
    check_names(self);
    for (guint i = 0; i < self->scopes.references->len; i++)
        edit_reference(self, &g_array_index(self->scopes.references, reference, i));

    edited_source *result = self->result;
    result->awaits = self->function->pause_count > 0;
    g_string_printf(result->open, "%s%s", result->awaits ? BEFORE_MODULE_BODY : "",
                    top->has_using ? BEFORE_USING_SCOPE : "");
    g_string_printf(result->close, "%s%s", top->has_using ? after_using_scope(self, top) : "",
                    result->awaits ? AFTER_BODY : "");
}
