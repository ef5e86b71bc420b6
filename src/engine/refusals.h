/* The object and key of a write, definition or `delete` that the engine refuses. */
#ifndef RONDO_ENGINE_REFUSALS_H
#define RONDO_ENGINE_REFUSALS_H

#include "engine.h"

typedef enum {
    JS_REFUSED_READ_ONLY,
    JS_REFUSED_GETTER_ONLY,
    JS_REFUSED_ADDITION,
    JS_REFUSED_DEFINITION,
    JS_REFUSED_DELETE,
} js_refusal_kind;

typedef struct {
    js_refusal_kind kind;
    js_value key; /* a string: of a symbol, its description */
    bool is_symbol;
    js_value object;
} js_refusal;

/* For a reworder that has the message of a refusal. False if it is not known what was refused. */
bool js_refused_write(js_refusal *refusal);
bool js_refused_definition(js_refusal *refusal);
bool js_refused_delete(js_refusal *refusal);

typedef enum {
    JS_OUTLINE_UNKNOWN,
    JS_OUTLINE_INSTANCE, /* `name` is its constructor's */
    JS_OUTLINE_TAGGED,   /* `name` is its tag */
    JS_OUTLINE_ERROR,    /* `text` is its message */
    JS_OUTLINE_FUNCTION, /* `text` is its source, if it has one */
} js_outline_kind;

/* Each is a string, or NULL. */
typedef struct {
    js_outline_kind kind;
    js_value name, text;
} js_outline;

/* For a reworder: what an object is, as far as that shows with no getter or trap run. */
js_outline js_outline_of(js_value object);

/* ---- For errors.c ---- */

/* `keys` is as js_adopt_errors has it. */
void refusals_start(js_value keys, int error_type, int function_type);
/* Stands for the expression now running. NULL if that is not known. */
const void *errors_current_site(void);

#endif
