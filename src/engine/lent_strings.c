#include "lent_strings.h"

#include "internals.h"

#include <stdlib.h>

/* What a C++ WTF::Function points to: an object with virtual methods. */
typedef struct releaser {
    const struct releaser_methods *methods;
    void (*release)(void *chars, void *context);
    void *context;
} releaser;

struct releaser_methods {
    void (*destroy)(void *);
    void (*destroy_and_free)(void *);
    void (*call)(releaser *, void *string, void *chars, unsigned length);
};

static void destroy_nothing(void *self)
{
    (void)self;
}

static void call_release(releaser *self, void *string, void *chars, unsigned length)
{
    (void)string;
    (void)length;
    self->release(chars, self->context);
}

bool js_can_lend_text(void)
{
    return !unofficial_missing(FEATURE_LENT_STRINGS);
}

js_value js_string_over(js_text text, void (*release)(void *chars, void *context), void *context)
{
    static const struct releaser_methods methods = {destroy_nothing, free, call_release};
    if (text.length == 0) {
        release((void *)text.chars, context);
        return js_string("");
    }
    releaser *function = malloc(sizeof *function);
    if (!function) {
        release((void *)text.chars, context);
        return js_throw_out_of_memory();
    }
    *function = (releaser){&methods, release, context};
    wtf_span chars = {text.chars, text.length};
    return internals_adopt_string(text.wide ? wtf_lend_utf16(chars, &function).string
                                            : wtf_lend_latin1(chars, &function).string);
}
