#include "using_edits.h"

#include "async_edits.h"

#define NOTE_ERROR(first) "catch($error$){" first "$using$.fail($error$)}"
#define AWAIT_DISPOSAL BEFORE_AWAIT "await " BEFORE_AWAITED "$using$.pending" AFTER_AWAITED
#define AWAIT_DISPOSALS                                                                            \
    "finally{while($using$.dispose())try{" AWAIT_DISPOSAL "}" NOTE_ERROR(AFTER_THROW) "}"

const char *after_using_scope(const scanner *self, const list_state *list)
{
    if (self->function->delegates && list->has_await_using)
        return "}" NOTE_ERROR(AFTER_THROW RETURN_FOR_DRIVER) AWAIT_DISPOSALS;
    if (self->function->delegates)
        return "}" NOTE_ERROR(AFTER_THROW RETURN_FOR_DRIVER) "finally{$using$.dispose()}";
    if (list->has_await_using)
        return "}" NOTE_ERROR(AFTER_THROW) AWAIT_DISPOSALS;
    if (self->function->pause_count > 0)
        return "}" NOTE_ERROR(AFTER_THROW) "finally{$using$.dispose()}";
    return "}" NOTE_ERROR("") "finally{$using$.dispose()}";
}

static bool declares(const scanner *self, token keyword, bool is_async)
{
    if (keyword.word != WORD_USING)
        return false;
    token name = peek_after(self, keyword);
    /* In `for (using of list)`, it is a variable. */
    return is_identifier(name) && !name.starts_line &&
           (is_async || name.word != WORD_OF || peek_after(self, name).kind == '=');
}

bool accept_using(scanner *self, list_state *list, bool *is_async)
{
    *is_async = self->token.word == WORD_AWAIT && self->function->is_async;
    token keyword = *is_async ? peek_after(self, self->token) : self->token;
    if (!declares(self, keyword, *is_async) || (*is_async && keyword.starts_line))
        return false;
    if (*is_async) {
        edits_hide(&self->edits, range_of(expect(self, TOKEN_NAME)));
        self->function->pause_count++;
        list->has_await_using = true;
    }
    edits_hide(&self->edits, range_of(expect(self, TOKEN_NAME)));
    edits_append(&self->edits, keyword.end, "const");
    return list->has_using = true;
}

const char *hold_text(scanner *self, token name, bool is_async)
{
    return edits_text(&self->edits, "$using$.%s(%s)", is_async ? "holdAsync" : "hold",
                      spell_in_ascii(self, name));
}
