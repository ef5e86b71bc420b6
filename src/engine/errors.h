/* The errors that the engine makes itself, and where values are thrown. */
#ifndef RONDO_ENGINE_ERRORS_H
#define RONDO_ENGINE_ERRORS_H

#include "engine.h"

/* A quote is the expression that failed, as the engine has it. It is empty if that is not known. */
typedef js_text js_quote;

/* The text on each side of a quote. At the ends of a source, it runs on into what is no part of it.
 */
js_text js_text_before(js_quote quote);
js_text js_text_after(js_quote quote);

typedef struct {
    js_text message;
    const js_quote *quote; /* if the engine would have added it to the message, or else NULL */
    bool is_foreseen;      /* the compiler knew that this code must throw */
} js_failure;

/*
 * Gives a message in UTF-8, for g_free, or NULL to keep the engine's. It must not run JavaScript,
 * as the stack may be full.
 */
typedef char *js_reworder(const js_failure *failure);

/* For a reworder that needs the expression all the same. It costs as much as making an error. */
const js_quote *js_quote_failure(void);

typedef enum {
    JS_QUOTE_UNKNOWN,
    JS_QUOTE_EXACT,
    JS_QUOTE_EARLIER,   /* of something that ran before what failed */
    JS_QUOTE_FIRST,     /* of its function, which may or may not be what failed */
    JS_QUOTE_OF_CALLER, /* a native failed */
} js_quote_fit;

/* What the latest quote is worth. It costs up to twice as much again, and spoils that quote. */
js_quote_fit js_fit_of_quote(void);

/*
 * From now on, each error of the engine's is reworded and owns `stack`, with these accessors.
 * `names` is "stack", "message", "name", "constructor", "toString" and "length", as Object.keys
 * gives them, and then Symbol.toStringTag.
 */
void js_adopt_errors(js_reworder *reword, js_value names, js_value getter, js_value setter);

/* [url, line, column] if `value` is what the program threw last, or else undefined. */
js_value js_throw_site(js_value value);

#endif
