#include "async_edits.h"

/* Whoever calls next() goes on with a generator, so after a yield it counts as run by a caller. */
#define BEFORE_YIELDED "$async$.yield("
#define AFTER_YIELDED "," SAVED_CONTEXT "," SAVED_CONTEXT "=void 0)"
#define CONTEXT_ACCESSORS "()=>" SAVED_CONTEXT ",$new$=>" SAVED_CONTEXT "=$new$"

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

void edit_yield(scanner *self, uint32_t start, bool delegates)
{
    if (!is_async_generator(self))
        return;
    if (delegates)
        wrap_pause(self, start, "$rondo$.delegate(", "," CONTEXT_ACCESSORS ")");
    else
        wrap_pause(self, start, BEFORE_YIELDED, AFTER_YIELDED);
}

void edit_bare_yield(scanner *self)
{
    if (!is_async_generator(self))
        return;
    self->function->pause_count++;
    edits_append(&self->edits, self->last.end, BEFORE_YIELDED "void 0" AFTER_YIELDED);
}

/* A generator awaits what it returns. A function's result may be a thenable, which gets a job. */
void edit_return(scanner *self, uint32_t start)
{
    if (is_async_generator(self))
        wrap_pause(self, start, BEFORE_YIELDED "(", ")" AFTER_YIELDED);
    else if (self->function->is_async)
        edits_wrap(&self->edits, range_since(self, start), "$async$.result((", "))");
}

void edit_async_iterable(scanner *self, uint32_t start)
{
    wrap_pause(self, start, "$rondo$.iterate((", ")," CONTEXT_ACCESSORS ")");
}

/* In a block, a function's declaration would mean something else. */
void edit_function_body(scanner *self, source_range body, const list_state *list)
{
    if (self->function->pause_count == 0)
        return;
    if (list->has_function)
        edits_prepend(&self->edits, body.start, ";var " SAVED_CONTEXT ";");
    else
        edits_wrap(&self->edits, body, ";" BEFORE_BODY, AFTER_BODY);
}

void edit_concise_body(scanner *self, uint32_t start)
{
    edit_return(self, start);
    if (self->function->pause_count > 0)
        edits_wrap(&self->edits, range_since(self, start), "{" BEFORE_BODY "return ",
                   AFTER_BODY "}");
}

void edit_handler(scanner *self, uint32_t inside_start)
{
    edits_append(&self->edits, inside_start, AFTER_THROW);
}

void edit_guarded_body(scanner *self, uint32_t start)
{
    edits_wrap(&self->edits, range_since(self, start), "try{", "}finally{" AFTER_THROW "}");
}
