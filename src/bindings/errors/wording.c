/*
 * The engine tells less than V8 puts in a message, and the expression that it quotes may be one
 * that ran before the failure. So a name goes into a message only where it is known to be the right
 * one.
 */
#include "wording.h"

#include "expression.h"
#include "phrases.h"
#include "refusal.h"
#include "source/marks.h"

#include <string.h>

enum { LONGEST_QUOTE = 1000 };

typedef struct {
    const char *subject; /* what the message has before the rule's words */
    const char *text;
    js_quote quote;
    parts all;
} failure;

static char *utf8_of(js_text text)
{
    size_t size = js_text_utf8_size(text);
    char *utf8 = g_malloc(size + 1);
    utf8[js_text_write_utf8(text, utf8, size, NULL)] = '\0';
    return utf8;
}

char *as_written(js_text text)
{
    g_autofree void *units = g_malloc_n(text.length + 1, sizeof(uint16_t));
    size_t length = marks_remove((source_text){text.chars, text.length, text.wide}, units);
    return utf8_of((js_text){units, length, text.wide});
}

/* Only its ASCII counts, so there is a byte for each unit. It may lie past the source's block. */
__attribute__((no_sanitize("address"))) static void copy_context(char *code, js_text text)
{
    const volatile uint8_t *bytes = text.chars;
    const volatile uint16_t *units = text.chars;
    for (size_t i = 0; i < text.length; i++) {
        uint16_t unit = text.wide ? units[i] : bytes[i];
        code[i] = (char)MIN(unit, UINT8_MAX);
    }
}

/* A NUL shows where a source has ended. */
static char *context_of(js_text text, bool is_before)
{
    char *code = g_malloc0(text.length + 1);
    copy_context(code, text);
    const char *nul = is_before ? memrchr(code, '\0', text.length) : NULL;
    if (nul)
        memmove(code, nul + 1, strlen(nul + 1) + 1);
    if (strchr(code, *MARK_OPEN))
        code[marks_remove((source_text){code, strlen(code), false}, code)] = '\0';
    return code;
}

static char *code_before(const failure *self)
{
    char *code = context_of(js_text_before(self->quote), true);
    g_strchomp(code);
    return code;
}

/* `model` has one %s. NULL if `name`, which is freed, is. */
static char *naming(const char *model, char *name)
{
    const char *place = strstr(model, "%s");
    char *text =
        name ? g_strdup_printf("%.*s%s%s", (int)(place - model), model, name, place + 2) : NULL;
    g_free(name);
    return text;
}

static bool starts_iterable(const char *before)
{
    g_autofree char *code = g_strdup(before);
    if (g_str_has_suffix(code, "=")) {
        code[strlen(code) - 1] = '\0';
        return g_str_has_suffix(g_strchomp(code), "]");
    }
    return g_str_has_suffix(code, " of") || g_str_has_suffix(code, "yield*");
}

static char *not_iterable(const failure *self)
{
    g_autofree char *before = code_before(self);
    if (starts_iterable(before) && self->all.count > 0)
        return naming(parts_end_with(self->all, '(') ? "The result of %s is not iterable"
                                                     : "%s is not iterable",
                      parts_brief(self->all));
    /* A tagged template's method is read with no note of its expression, as an iterator is. */
    return g_strdup_printf("%s is not iterable (cannot read its properties)", self->subject);
}

/* Whether the code has one of the forms that take an iterator or a tag with no note. */
static bool has_unnoted_read(const char *code, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const char *next = code + i + 1 + (code[i] == ']' ? strspn(code + i + 1, " ") : 0);
        if (code[i] == '`' || (code[i] == ']' && next[0] == '=' && next[1] != '=') ||
            (code[i] == ' ' && g_str_has_prefix(next, "of ")) ||
            (code[i] == 'y' && g_str_has_prefix(next, "ield*")))
            return true;
    }
    return false;
}

/* A function's first note is the right one unless such a form comes before the next note. */
static bool may_be_earlier(const failure *self)
{
    g_autofree char *before = code_before(self);
    g_autofree char *after = context_of(js_text_after(self->quote), false);
    const char *statement = before + strlen(before);
    while (statement > before && !strchr(";{}\n>", statement[-1]))
        statement--;
    /* That of a property follows its name, and a tag's template. */
    size_t length = strcspn(after, ".");
    length += strspn(after + length, "." G_CSET_a_2_z G_CSET_A_2_Z "`");
    return starts_iterable(before) || has_unnoted_read(statement, strlen(statement)) ||
           (!g_str_has_suffix(before, "=>") && has_unnoted_read(after, length));
}

/* What a loop or `yield*` takes values from. */
static parts iterable_in(parts all)
{
    if (all.count > 2 && parts_find(all, "yield") == 0)
        return parts_after(all, 1);
    return parts_after(all, parts_find(parts_after(all, 0), "of") + 1);
}

static bool is_list_pattern(parts all)
{
    return all.count == 1 && parts_end_with(all, '[');
}

static char *not_an_object(const failure *self)
{
    if (!g_str_equal(self->subject, "undefined") && !g_str_equal(self->subject, "null"))
        return NULL;
    js_quote_fit fit = js_fit_of_quote();
    if (fit == JS_QUOTE_UNKNOWN)
        return NULL;
    parts target = parts_target(self->all);
    /* A private member, and a change to an element, are noted a step ahead of their instruction. */
    bool is_noted_ahead = parts_end_with(target, '#') ||
                          (target.count < self->all.count && parts_end_with(target, '['));
    if (fit == JS_QUOTE_EARLIER && !is_noted_ahead)
        return not_iterable(self);
    if (fit == JS_QUOTE_FIRST || fit == JS_QUOTE_EARLIER) {
        if (iterable_in(self->all).count > 0 || is_list_pattern(self->all) ||
            parts_are_name(self->all))
            return not_iterable(self);
        if (may_be_earlier(self))
            return NULL;
    }
    if (fit == JS_QUOTE_OF_CALLER || (self->all.count > 0 && parts_find(self->all, "delete") == 0))
        return g_strdup("Cannot convert undefined or null to object");

    bool sets = parts_find(self->all, "=") < self->all.count;
    const char *verb = sets ? "set" : "read";
    g_autofree char *key = parts_key(target);
    if (key)
        return g_strdup_printf("Cannot %s properties of %s (%s '%s')", verb, self->subject,
                               sets ? "setting" : "reading", key);
    if (target.count > 1 && parts_end_with(target, '['))
        return g_strdup_printf("Cannot %s properties of %s (evaluating '%s')", verb, self->subject,
                               self->text);
    /* Optimized code runs some natives in line. */
    if (target.count > 1 && parts_end_with(target, '('))
        return g_strdup("Cannot convert undefined or null to object");
    return NULL;
}

static char *has_no_iterator(const failure *self)
{
    if (iterable_in(self->all).count > 0)
        return naming("%s is not iterable", parts_brief(iterable_in(self->all)));
    if (is_list_pattern(self->all))
        return g_strdup_printf("The value for %s is not iterable", self->text);
    return NULL;
}

static char *not_a_function(const failure *self)
{
    parts all = self->all;
    if (parts_find(all, "instanceof") < all.count)
        return g_strdup("Right-hand side of 'instanceof' is not callable");
    if (iterable_in(all).count > 0 || is_list_pattern(all))
        return has_no_iterator(self);
    if (parts_end_with(all, '(') || parts_end_with(all, '`'))
        return naming("%s is not a function", parts_brief(parts_before(all, all.count - 1)));
    return NULL;
}

static char *not_a_constructor(const failure *self)
{
    if (parts_find(self->all, "new") != 0)
        return NULL;
    parts callee = parts_after(self->all, 0);
    if (callee.count > 1 && parts_end_with(callee, '('))
        callee.count--;
    return naming("%s is not a constructor", parts_brief(callee));
}

static char *not_searchable(const failure *self)
{
    size_t in = parts_find(self->all, "in");
    if (in == self->all.count)
        return NULL;
    const char *key = self->all.items[0];
    bool is_literal = in == 1 && (*key == '\'' || *key == '"') && !strchr(key, '\\');
    if (!is_literal)
        return g_strdup_printf("Cannot use 'in' operator to search in %s", self->subject);
    return g_strdup_printf("Cannot use 'in' operator to search for '%.*s' in %s",
                           (int)strlen(key) - 2, key + 1, self->subject);
}

/* JavaScriptCore 2.52 quotes the name alone in `name = value` and `name++`. */
static bool is_assigned_name(const failure *self)
{
    g_autofree char *after = g_strchug(context_of(js_text_after(self->quote), false));
    bool assigns = after[0] == '=' && after[1] != '=' && after[1] != '>';
    bool steps = g_str_has_prefix(after, "++") || g_str_has_prefix(after, "--");
    return parts_are_name(self->all) && (assigns || steps);
}

static char *read_only(const failure *self)
{
    parts target = parts_target(self->all);
    if (target.count == self->all.count && !is_assigned_name(self))
        return NULL;
    if (parts_are_name(target)) {
        const char *const fixed_globals[] = {"undefined", "NaN", "Infinity", NULL};
        bool is_property = g_strv_contains(fixed_globals, *target.items);
        return is_property ? NULL : g_strdup("Assignment to constant variable.");
    }
    return naming("Cannot assign to read only property '%s' of object", parts_key(target));
}

static char *not_extensible(const failure *self)
{
    parts target = parts_target(self->all);
    char *key = target.count < self->all.count ? parts_key(target) : NULL;
    return key ? naming("Cannot add property %s, object is not extensible", key)
               : g_strdup("Cannot define property, object is not extensible");
}

static char *not_deletable(const failure *self)
{
    if (parts_find(self->all, "delete") != 0)
        return NULL;
    return naming("Cannot delete property '%s' of object", parts_key(self->all));
}

static char *not_declared(const failure *self)
{
    parts target = parts_target(self->all);
    return naming(
        parts_find(self->all, "=") == target.count && target.count < self->all.count
            ? "Cannot write private member %s to an object whose class did not declare it"
            : "Cannot read private member %s from an object whose class did not declare it",
        parts_key(target));
}

/* A function's own variable is read with no note of it. What follows an arrow has none such. */
static char *not_initialized(const failure *self)
{
    char *before = code_before(self);
    bool follows_arrow = g_str_has_suffix(before, "=>");
    g_free(before);
    if (follows_arrow && parts_are_name(self->all))
        return g_strdup_printf("Cannot access '%s' before initialization", self->text);
    return g_strdup("Cannot access a variable before initialization");
}

static const struct {
    const char *ending;
    char *(*reword)(const failure *);
} rules[] = {
    {" is not an object", not_an_object},
    {" is not a function", not_a_function},
    {" is not iterable", has_no_iterator},
    {" is not a constructor", not_a_constructor},
    {" is not an Object.", not_searchable},
    {"Attempted to assign to readonly property.", read_only},
    {"Attempting to define property on object that is not extensible.", not_extensible},
    {"Unable to delete property.", not_deletable},
    {"Cannot access invalid private field", not_declared},
    {"Cannot access uninitialized variable.", not_initialized},
};

typedef enum { QUOTES_NOTHING, QUOTES_CALL, QUOTES_EXPRESSION } quoting;

/* Ends the message where the engine's quote starts. */
static quoting cut_quote(char *message)
{
    char *call = strstr(message, " is not a function. (In '");
    if (call) {
        call[strlen(" is not a function")] = '\0';
        return QUOTES_CALL;
    }
    char *start = strstr(message, " (evaluating '");
    start = start ? start : strstr(message, " (near '...");
    if (!start)
        return QUOTES_NOTHING;
    *start = '\0';
    return QUOTES_EXPRESSION;
}

static char *by_quote(const char *message, size_t rule, const js_quote *quote, quoting manner)
{
    g_autofree char *text = as_written(*quote);
    g_strstrip(text);
    g_autoptr(GPtrArray) list = expression_split(text);
    if (rule < G_N_ELEMENTS(rules)) {
        size_t length = strlen(message) - strlen(rules[rule].ending);
        g_autofree char *subject = g_strndup(message, length);
        failure self = {subject, text, *quote, {(char **)list->pdata, list->len - 1}};
        char *reworded = rules[rule].reword(&self);
        if (reworded)
            return reworded;
    }
    if (manner == QUOTES_NOTHING)
        return NULL;
    /* A piece from the middle of an insertion has no marks. */
    bool is_ours = strstr(text, "$rondo$") || strstr(text, "$async$");
    if (manner == QUOTES_EXPRESSION && *text && !is_ours && strlen(text) <= LONGEST_QUOTE)
        return g_strdup_printf("%s (evaluating '%s')", message, text);
    size_t length = strlen(message);
    char *written = g_malloc(length + 1);
    written[marks_remove((source_text){message, length, false}, written)] = '\0';
    return written;
}

char *wording_of(const js_failure *cause)
{
    g_autofree char *message = utf8_of(cause->message);
    quoting manner = cause->quote ? QUOTES_EXPRESSION : cut_quote(message);
    if (cause->is_foreseen && g_str_equal(message, "Attempted to assign to readonly property."))
        return g_strdup("Assignment to constant variable.");
    char *phrase = refusal_wording(message);
    phrase = phrase ? phrase : phrase_for(message);
    if (phrase)
        return phrase;

    size_t rule = 0;
    while (rule < G_N_ELEMENTS(rules) && !g_str_has_suffix(message, rules[rule].ending))
        rule++;
    /* What the compiler foresaw has no expression of its own. */
    if (manner == QUOTES_NOTHING && (rule == G_N_ELEMENTS(rules) || cause->is_foreseen))
        return NULL;
    return by_quote(message, rule, cause->quote ? cause->quote : js_quote_failure(), manner);
}
