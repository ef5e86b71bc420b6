#include "async_edits.h"

#define RETURN_IF_ASKED "catch($error$){" RETURN_FOR_DRIVER "throw $error$}"
#define SAVE_FOR_YIELD "," SAVED_CONTEXT "," SAVED_CONTEXT "={context:$async$.current})"
#define BEFORE_YIELDED "$async$.yield("
#define AFTER_YIELDED "," DRIVER SAVE_FOR_YIELD
#define AFTER_RETURNED ")," SAVED_CONTEXT "," SAVED_CONTEXT "=$async$.current)"
#define AFTER_DRIVEN_BODY                                                                          \
    "}catch($error$){" AFTER_THROW "throw " DRIVER ".fail($error$)}finally{" DRIVER ".finish();"   \
    "$async$.leave(" SAVED_CONTEXT ")}"
#define BEGIN_CALL "$async$.watcher?.beginCall($rondo$)"
#define BEFORE_BODY "var " SAVED_CONTEXT "," CALL "=" BEGIN_CALL ";try{"
#define BEFORE_UNPAUSED_BODY "var " CALL "=" BEGIN_CALL ";try{"
#define AFTER_UNPAUSED_BODY "}catch($error$){throw $async$.fail($error$)}finally{" CALL "?.end()}"
#define BEFORE_GENERATOR_BODY(driver) "var " SAVED_CONTEXT "," CALL "," driver ";try{"

static bool is_async_generator(const scanner *self)
{
    return self->function->is_async && self->function->is_generator;
}

static void wrap_pause(scanner *self, uint32_t start, const char *before, const char *after)
{
    self->function->pause_count++;
    edits_wrap(&self->edits, range_since(self, start), before, after);
}

void edit_await(scanner *self, uint32_t keyword_start, uint32_t start)
{
    edits_prepend(&self->edits, start, BEFORE_AWAITED);
    wrap_pause(self, keyword_start, BEFORE_AWAIT, AFTER_AWAITED);
}

static void wrap_yield(scanner *self, uint32_t keyword_start)
{
    wrap_pause(self, keyword_start, "$async$.pass(",
               "," SAVED_CONTEXT "=$async$.recover(" SAVED_CONTEXT "))");
}

void edit_yield(scanner *self, uint32_t keyword_start, uint32_t start)
{
    if (!is_async_generator(self))
        return;
    edits_wrap(&self->edits, range_since(self, start), BEFORE_YIELDED, AFTER_YIELDED);
    wrap_yield(self, keyword_start);
}

void edit_bare_yield(scanner *self, uint32_t keyword_start)
{
    if (!is_async_generator(self))
        return;
    edits_append(&self->edits, self->last.end, BEFORE_YIELDED "void 0" AFTER_YIELDED);
    wrap_yield(self, keyword_start);
}

void edit_delegation(scanner *self, uint32_t keyword_start, source_range star)
{
    if (!is_async_generator(self))
        return;
    self->function->delegates = true;
    edits_hide(&self->edits, star);
    edits_wrap(&self->edits, range_since(self, star.start), DRIVER ".delegate(", SAVE_FOR_YIELD);
    wrap_yield(self, keyword_start);
}

/* A generator awaits what it returns. A function's result may be a thenable, which gets a job. */
void edit_return(scanner *self, uint32_t start)
{
    if (is_async_generator(self))
        wrap_pause(self, start, BEFORE_AWAITED "(", AFTER_RETURNED);
    else if (self->function->is_async)
        edits_wrap(&self->edits, range_since(self, start), "$async$.result((", ")," CALL ")");
}

void edit_async_iterable(scanner *self, uint32_t start)
{
    wrap_pause(self, start, "$rondo$.iterate((",
               "),()=>$async$.pass(" SAVED_CONTEXT "," SAVED_CONTEXT "=null))");
}

/* Whether the arguments begin with a function that has a parameter, which may be `resolve`. */
static bool is_at_executor(scanner *self)
{
    token at = peek_after(self, self->token);
    if (at.word == WORD_ASYNC)
        at = peek_after(self, at);
    bool is_function = at.word == WORD_FUNCTION;
    if (is_function)
        at = peek_after(self, at);
    if (is_function && at.kind == TOKEN_NAME)
        at = peek_after(self, at);
    bool has_brackets = at.kind == '(';
    if (has_brackets)
        at = peek_after(self, at);
    if (at.kind != TOKEN_NAME)
        return has_brackets && at.kind == TOKEN_ELLIPSIS;
    at = peek_after(self, at);
    if (has_brackets && at.kind == ')')
        at = peek_after(self, at);
    return is_function || at.kind == TOKEN_ARROW || (has_brackets && at.kind == ',');
}

/* This only finds the likely places. Whether the class is one of promises is known at run time. */
void edit_construction(scanner *self, uint32_t start, token last_name)
{
    if (self->token.kind != '(')
        return;
    bool names_promise = last_name.kind == TOKEN_NAME &&
                         g_str_has_suffix(scopes_spell(&self->scopes, last_name), "Promise");
    if (names_promise || (self->kind != SOURCE_BUILT_IN && is_at_executor(self)))
        edits_wrap(&self->edits, range_since(self, start), "($async$.promise(", "))");
}

static void edit_generator_body(scanner *self, source_range body)
{
    if (self->function->delegates)
        edits_wrap(&self->edits, body, ";" BEFORE_GENERATOR_BODY(DRIVER "=$rondo$.drive()"),
                   AFTER_DRIVEN_BODY);
    else if (body.start < body.end)
        edits_wrap(&self->edits, body, ";" BEFORE_GENERATOR_BODY(DRIVER), AFTER_BODY);
}

void edit_function_body(scanner *self, source_range body)
{
    if (!self->function->is_async)
        return;
    if (self->function->is_generator)
        edit_generator_body(self, body);
    else if (self->function->pause_count > 0)
        edits_wrap(&self->edits, body, ";" BEFORE_BODY, AFTER_BODY);
    else if (body.start < body.end)
        edits_wrap(&self->edits, body, ";" BEFORE_UNPAUSED_BODY, AFTER_UNPAUSED_BODY);
    else
        edits_prepend(&self->edits, self->token.start, ";" BEGIN_CALL ".end()");
}

void edit_concise_body(scanner *self, uint32_t start)
{
    if (!self->function->is_async)
        return;
    edit_return(self, start);
    source_range body = range_since(self, start);
    if (self->function->pause_count > 0)
        edits_wrap(&self->edits, body, "{" BEFORE_BODY "return ", AFTER_BODY "}");
    else
        edits_wrap(&self->edits, body, "{" BEFORE_UNPAUSED_BODY "return ", AFTER_UNPAUSED_BODY "}");
}

void edit_handler(scanner *self, uint32_t inside_start)
{
    edits_append(&self->edits, inside_start, AFTER_THROW);
}

void edit_guarded_body(scanner *self, uint32_t start)
{
    edits_wrap(&self->edits, range_since(self, start), "try{",
               self->function->delegates ? "}" RETURN_IF_ASKED "finally{" AFTER_THROW "}"
                                         : "}finally{" AFTER_THROW "}");
}

void edit_caught_block(scanner *self, uint32_t start)
{
    if (self->function->delegates)
        edits_wrap(&self->edits, range_since(self, start), "{try", RETURN_IF_ASKED "}");
}

void edit_return_statement(scanner *self, uint32_t start)
{
    if (self->function->delegates)
        edits_wrap(&self->edits, range_since(self, start), "{" DRIVER ".dropReturn();", "}");
}
