/*
 * Stand-ins for the functions by which the engine makes and throws its own errors. A program's
 * errors are left alone. Nothing here runs JavaScript or uses the public API, as the
 * stack may be full and an exception pending. If the engine lacks a function that this needs, or
 * does not call the stand-ins, its errors stay as it made them, and rondo warns as it starts.
 */
#include "errors.h"

#include "internals.h"
#include "overflows.h"
#include "refusals.h"
#include "walks.h"
#include "wtf_string.h"

#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

enum { DONT_ENUM = 1 << 2, ACCESSOR = 1 << 4, SEEN_WRITABLE = 1, SEEN_OTHERS = 2 | 4 };

static _Thread_local struct {
    js_reworder *reword;
    wtf_string *stack_key, *message_key;
    js_value getter, setter;
    JSContextRef realm; /* while an error is being made */
    int error_type;
    js_failure failure;
    js_quote quote;
} errors;

static const js_quote no_quote = {"", 0, false};

static wtf_string *key_of(js_value name)
{
    return ((wtf_string *const *)js_hold(name))[1];
}

/*
 * An error's properties lie in order, downwards from the second word before its storage, with room
 * for four at least. The engine gives it a message alone, and a program's has its trace as well.
 */
static bool is_fresh(js_value value)
{
    if (!value || js_cell_type(value) != errors.error_type)
        return false;
    const js_value *storage = ((const js_value *const *)value)[1];
    return storage && storage[-2] && !storage[-3] && js_is_string(storage[-2]);
}

static bool freshness_holds(void)
{
    js_value message = js_string("check");
    walks_set_manner(WALK_TO_LEARN);
    js_value error = JSObjectMakeError(engine.context, 1, &message, NULL);
    walks_set_manner(WALK_AS_USUAL);
    if (!error)
        return false;
    errors.error_type = js_cell_type(error);
    return is_fresh(error) && js_set(error, "other", js_null()) && !is_fresh(error);
}

void js_adopt_errors(js_reworder *reword, js_value names, js_value getter, js_value setter)
{
    if (!freshness_holds())
        return;
    errors.stack_key = key_of(js_get_index(names, 0));
    errors.message_key = key_of(js_get_index(names, 1));
    errors.getter = js_hold(getter);
    errors.setter = js_hold(setter);
    errors.reword = reword;
    refusals_start(names, errors.error_type, js_cell_type(getter));
}

/* False if the error is not to be finished by this call: one maker may call another. */
static bool begin(JSContextRef realm)
{
    if (!errors.reword || errors.realm || !engine.context ||
        unofficial_missing(FEATURE_ERROR_EDITS))
        return false;
    errors.realm = realm;
    errors.failure = (js_failure){0};
    return true;
}

static js_value reworded(js_text message)
{
    errors.failure.message = message;
    char *text = errors.reword(&errors.failure);
    js_value string =
        text ? js_string(text) : internals_make_string(message.chars, message.length, message.wide);
    g_free(text);
    return string;
}

/* In V8 `stack` comes first, so the message is taken out and put back. */
static js_value finish(js_value error)
{
    wtf_string *message = jsc_message_of(error, errors.realm).string;
    js_value text = message && message->length > 0 ? reworded(wtf_string_text(message)) : NULL;
    if (text) {
        uint64_t slot[4] = {0};
        descriptor stack = {NULL, errors.getter, errors.setter, ACCESSOR | DONT_ENUM, SEEN_OTHERS};
        descriptor data = {text, NULL, NULL, DONT_ENUM, SEEN_WRITABLE | SEEN_OTHERS};
        ORIGINAL(jsc_delete)(error, errors.realm, errors.message_key, slot);
        ORIGINAL(jsc_define)(error, errors.realm, errors.stack_key, &stack, false);
        ORIGINAL(jsc_define)(error, errors.realm, errors.message_key, &data, false);
    }
    wtf_string_release(message);
    errors.realm = NULL;
    return error;
}

/* ---- Errors that quote the source ---- */

enum { PAGE = 4096, CONTEXT_UNITS = 512 };

/* Where a source starts and ends is not told, so the kernel says if another page can be read. */
static bool can_read(const char *address, const char *known)
{
    char byte;
    struct iovec to = {&byte, 1}, from = {(void *)address, 1};
    return (uintptr_t)address / PAGE == (uintptr_t)known / PAGE ||
           process_vm_readv(getpid(), &to, 1, &from, 1, 0) == 1;
}

js_text js_text_before(js_quote quote)
{
    if (quote.length == 0)
        return no_quote;
    const char *start = quote.chars;
    size_t size = (size_t)CONTEXT_UNITS << quote.wide;
    size = can_read(start - size, start) ? size : (uintptr_t)start % PAGE;
    return (js_text){start - size, size >> quote.wide, quote.wide};
}

js_text js_text_after(js_quote quote)
{
    if (quote.length == 0)
        return no_quote;
    const char *end = (const char *)quote.chars + (quote.length << quote.wide);
    size_t size = (size_t)CONTEXT_UNITS << quote.wide;
    size = can_read(end + size, end - 1) ? size : -(uintptr_t)end % PAGE;
    return (js_text){end, size >> quote.wide, quote.wide};
}

#ifdef __x86_64__

enum { FOUND_EXACT_SOURCE = 0 };

/* Takes the place of the function that would add "(evaluating '...')". */
static wtf_string **note_quote(wtf_string **result, wtf_string *const *message,
                               wtf_string_view source, uint16_t type, int exactness)
{
    (void)type;
    if (exactness == FOUND_EXACT_SOURCE && source.length > 0)
        errors.quote = (js_quote){source.chars, source.length, !source.is_latin1};
    *result = wtf_string_retain(*message);
    return result;
}

static js_value make_quoting(JSContextRef realm, js_value value, wtf_string *const *message)
{
    errors.quote = no_quote;
    return ORIGINAL(jsc_quoting_error)(realm, value, message, note_quote);
}

js_value jsc_quoting_error(JSContextRef realm, js_value value, wtf_string *const *message,
                           quote_appender *append)
{
    if (!begin(realm))
        return ORIGINAL(jsc_quoting_error)(realm, value, message, append);
    errors.failure.quote = append ? &errors.quote : NULL;
    return finish(make_quoting(realm, value, message));
}

const js_quote *js_quote_failure(void)
{
    make_quoting(errors.realm, js_undefined(), &errors.message_key);
    return &errors.quote;
}

static bool is_quoted_also(js_text own, walk_manner manner)
{
    walks_set_manner(manner);
    js_text other = *js_quote_failure();
    walks_set_manner(WALK_AS_USUAL);
    return own.chars == other.chars && own.length == other.length;
}

/*
 * The engine notes expressions for some instructions only. It gives each of the others the last
 * noted before it, or else the function's first.
 */
js_quote_fit js_fit_of_quote(void)
{
    js_text own = errors.quote;
    if (!walks_can_be_moved() || own.length == 0)
        return JS_QUOTE_UNKNOWN;
    if (!is_quoted_also(own, WALK_FROM_INSTRUCTION_BEFORE))
        return JS_QUOTE_EXACT;
    if (walks_top_is_native())
        return JS_QUOTE_OF_CALLER;
    return is_quoted_also(own, WALK_FROM_FIRST_INSTRUCTION) ? JS_QUOTE_FIRST : JS_QUOTE_EARLIER;
}

#else

js_quote_fit js_fit_of_quote(void)
{
    return JS_QUOTE_UNKNOWN;
}

const js_quote *js_quote_failure(void)
{
    errors.quote = no_quote;
    return &errors.quote;
}

#endif

const void *errors_current_site(void)
{
    JSContextRef realm = errors.realm;
    js_quote latest = errors.quote;
    errors.realm = realm ? realm : engine.context;
    js_quote site = *js_quote_failure();
    errors.realm = realm;
    errors.quote = latest;
    return site.length > 0 ? site.chars : NULL;
}

/* ---- Errors that may reject a promise or be added to, and so are not thrown as they are ---- */

#define MAKER(name)                                                                                \
    js_value name(JSContextRef realm, wtf_string *const *message)                                  \
    {                                                                                              \
        bool is_outermost = begin(realm);                                                          \
        js_value error = ORIGINAL(name)(realm, message);                                           \
        return is_outermost ? finish(error) : error;                                               \
    }

MAKER(jsc_error)
MAKER(jsc_syntax_error)
MAKER(jsc_type_error)

js_value jsc_range_error(JSContextRef realm, wtf_string *const *message)
{
    bool is_outermost = begin(realm);
    js_value error = ORIGINAL(jsc_range_error)(realm, message);
    if (*message)
        overflows_note(error, wtf_string_text(*message));
    return is_outermost ? finish(error) : error;
}

/* ---- Errors that the compiler foresaw ---- */

js_value jsc_foreseen_error(JSContextRef realm, uint8_t type, wtf_string *const *message)
{
    if (!begin(realm))
        return ORIGINAL(jsc_foreseen_error)(realm, type, message);
    errors.failure.is_foreseen = true;
    return finish(ORIGINAL(jsc_foreseen_error)(realm, type, message));
}

/* ---- The rest are met as they are first thrown ---- */

void *jsc_exception(JSContextGroupRef vm, js_value thrown, int action)
{
    if (errors.reword && is_fresh(thrown) && begin(engine.context))
        finish(thrown);
    walks_note_throw(thrown);
    void *exception = ORIGINAL(jsc_exception)(vm, thrown, action);
    walks_note_throw(NULL);
    return exception;
}
