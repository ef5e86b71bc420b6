#include "power_edits.h"

static bool needs_edit(const scanner *self, token exponent)
{
    bool is_square =
        self->last.end == exponent.start + 1 && self->lexer.bytes[exponent.start] == '2';
    return !is_square && self->kind != SOURCE_BUILT_IN;
}

static bool is_unary(token first)
{
    return first.kind == TOKEN_SIGN || first.kind == TOKEN_PREFIX || first.word == WORD_PREFIX;
}

void edit_power(scanner *self, token base, token sign, token exponent)
{
    /* The engine must still refuse `-a ** b`. */
    if (!needs_edit(self, exponent) || is_unary(base))
        return;
    edits_wrap_token(&self->edits, range_of(sign), ",/*", "*/");
    edits_wrap(&self->edits, range_since(self, base.start), "$rondo$.power(", ")");
}

/* Whether the place is all that stands before the sign, but for brackets around it. */
static bool is_whole_target(const scanner *self, token first, place target, token sign)
{
    token after = lexer_token_after(&self->lexer, target.whole.end);
    for (; first.start < target.whole.start && first.kind == '(' && after.kind == ')';
         after = peek_after(self, after))
        first = peek_after(self, first);
    return first.start == target.whole.start && after.start == sign.start && !is_unary(first) &&
           first.kind != TOKEN_STEP;
}

/*
 * Makes the target hold its object and key as they are evaluated, and returns text that reads it
 * again from them. None of the program's code runs between the two.
 */
static const char *hold_target(scanner *self, place target)
{
    token first = lexer_token_after(&self->lexer, target.whole.start);
    if (target.whole.start == target.accessor)
        return spell_in_ascii(self, first);
    token opener = lexer_token_after(&self->lexer, target.accessor);
    bool is_super = peek_after(self, first).start == opener.start && first.kind == TOKEN_NAME &&
                    g_str_equal(scopes_spell(&self->scopes, first), "super");
    if (opener.kind == '.') {
        if (!is_super)
            edits_wrap(&self->edits, (source_range){first.start, opener.start}, "$rondo$.hold(",
                       ")");
        return edits_text(&self->edits, "%s.%s", is_super ? "super" : "$rondo$.take()",
                          spell_in_ascii(self, peek_after(self, opener)));
    }
    source_range key = {opener.end, target.whole.end - 1};
    if (is_super) {
        edits_wrap(&self->edits, key, "$rondo$.hold((", "))");
        return "super[$rondo$.take()]";
    }
    edits_wrap_token(&self->edits, range_of(opener), ",(/*", "*/");
    edits_wrap(&self->edits, (source_range){first.start, key.end}, "$rondo$.hold(",
               "))[$rondo$.key");
    return "$rondo$.take()[$rondo$.key]";
}

/* `a.b **= c` becomes `hold(a).b = power(take().b, c)`. What is no target is left to be refused. */
void edit_power_assignment(scanner *self, token base, place target, token sign, token exponent)
{
    if (!needs_edit(self, exponent) || !is_whole_target(self, base, target, sign))
        return;
    const char *again = hold_target(self, target);
    edits_wrap_token(&self->edits, range_of(sign), "/*",
                     edits_text(&self->edits, "*/=$rondo$.power(%s,", again));
    edits_append(&self->edits, self->last.end, ")");
}
