/*
 * Carries the context across awaits, as the engine has no promise hooks. lib/internal/context/
 * has the functions that the edited text calls.
 *
 * Each call of an async function has a variable. It holds the context while the call awaits or
 * yields, null once the call has been resumed by a job of its own, and undefined while its caller
 * is running it. Another stands for the call's own promise, while async_hooks hears of promises.
 */
#ifndef RONDO_SOURCE_ASYNC_EDITS_H
#define RONDO_SOURCE_ASYNC_EDITS_H

#include "scanner.h"

#define SAVED_CONTEXT "$context$"
#define CALL "$call$"
/* Only a generator that has a yield* gives it a value: see lib/internal/context/delegation.js. */
#define DRIVER "$driver$"
/* A driver ends its generator by a throw, which becomes a return before any `catch` can see it. */
#define RETURN_FOR_DRIVER "if(" DRIVER ".takeReturn($error$))return;"

#define BEFORE_AWAIT "$async$.resume("
#define BEFORE_AWAITED "$async$.pause("
#define AFTER_AWAITED                                                                              \
    "," SAVED_CONTEXT "," SAVED_CONTEXT "=$async$.keep(" SAVED_CONTEXT ")," CALL                   \
    ")," SAVED_CONTEXT "," SAVED_CONTEXT "=null)"
/* An await that throws passes over the rest of its expression. */
#define AFTER_THROW SAVED_CONTEXT "=$async$.recover(" SAVED_CONTEXT ");"
#define BEFORE_MODULE_BODY "var " SAVED_CONTEXT "," CALL ";try{"
#define AFTER_BODY                                                                                 \
    "}catch($error$){" AFTER_THROW                                                                 \
    "throw $async$.fail($error$)}finally{$async$.leave(" SAVED_CONTEXT "," CALL ")}"

/* Each is called with its operand just read, and where that starts. */
void edit_await(scanner *self, uint32_t keyword_start, uint32_t start);
void edit_yield(scanner *self, uint32_t keyword_start, uint32_t start);
void edit_bare_yield(scanner *self, uint32_t keyword_start);
void edit_delegation(scanner *self, uint32_t keyword_start, source_range star);
void edit_return(scanner *self, uint32_t start);
void edit_async_iterable(scanner *self, uint32_t start);

/* With the callee of a `new` just read. */
void edit_construction(scanner *self, uint32_t start, token last_name);

/* Each is called once the function has been read. */
void edit_function_body(scanner *self, source_range body);
void edit_concise_body(scanner *self, uint32_t start);

/* For what runs after an await has thrown: a `catch` or `finally`, or the end of a loop's body. */
void edit_handler(scanner *self, uint32_t inside_start);
void edit_guarded_body(scanner *self, uint32_t start);

/* For what can follow a yield*: the block before a `catch`, and a whole `return` statement. */
void edit_caught_block(scanner *self, uint32_t start);
void edit_return_statement(scanner *self, uint32_t start);

#endif
