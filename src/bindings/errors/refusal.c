/* V8's words for a refused write, definition or `delete`. */
#include "refusal.h"

#include "engine/refusals.h"
#include "wording.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_SOURCE = 128, SOURCE_HEAD = 111, SOURCE_TAIL = 2 };

static char *text_of(js_value string)
{
    return string ? as_written(js_text_of(string)) : g_strdup("");
}

static char *function_text(const char *name, const char *source)
{
    if (!*source || g_str_has_suffix(source, "[native code]\n}"))
        return g_strdup_printf("function %s() { [native code] }", name);
    glong length = g_utf8_strlen(source, -1);
    if (length <= LONGEST_SOURCE)
        return g_strdup(source);
    g_autofree char *head = g_utf8_substring(source, 0, SOURCE_HEAD);
    return g_strconcat(head, "...<omitted>...",
                       g_utf8_offset_to_pointer(source, length - SOURCE_TAIL), NULL);
}

static char *object_text(js_outline outline)
{
    g_autofree char *name = text_of(outline.name);
    g_autofree char *text = text_of(outline.text);
    switch (outline.kind) {
    case JS_OUTLINE_INSTANCE:
        return g_strdup_printf("#<%s>", name);
    case JS_OUTLINE_TAGGED:
        return g_strdup_printf("[object %s]", name);
    case JS_OUTLINE_ERROR:
        return g_strconcat(name, *name && *text ? ": " : "", text, NULL);
    case JS_OUTLINE_FUNCTION:
        return function_text(name, text);
    default:
        return NULL;
    }
}

static char *key_text(const js_refusal *refusal)
{
    g_autofree char *key = text_of(refusal->key);
    return refusal->is_symbol ? g_strdup_printf("Symbol(%s)", key) : g_steal_pointer(&key);
}

static char *words_for(const js_refusal *refusal, bool is_of_new_key)
{
    g_autofree char *key = key_text(refusal);
    if (refusal->kind == JS_REFUSED_ADDITION)
        return g_strdup_printf("Cannot add property %s, object is not extensible", key);
    if (refusal->kind == JS_REFUSED_DEFINITION)
        return is_of_new_key
                   ? g_strdup_printf("Cannot define property %s, object is not extensible", key)
                   : g_strdup_printf("Cannot redefine property: %s", key);

    js_outline outline = js_outline_of(refusal->object);
    g_autofree char *object = object_text(outline);
    if (!object)
        return NULL;
    if (refusal->kind == JS_REFUSED_DELETE)
        return g_strdup_printf("Cannot delete property '%s' of %s", key, object);
    if (refusal->kind == JS_REFUSED_GETTER_ONLY)
        return g_strdup_printf("Cannot set property %s of %s which has only a getter", key, object);
    return g_strdup_printf("Cannot assign to read only property '%s' of %s '%s'", key,
                           outline.kind == JS_OUTLINE_FUNCTION ? "function" : "object", object);
}

char *refusal_wording(const char *message)
{
    bool is_of_new_key =
        g_str_equal(message, "Attempting to define property on object that is not extensible.");
    js_refusal refusal;
    bool is_known = false;
    if (is_of_new_key)
        is_known = js_refused_write(&refusal) || js_refused_definition(&refusal);
    else if (g_str_equal(message, "Attempted to assign to readonly property."))
        is_known = js_refused_write(&refusal);
    else if (g_str_has_prefix(message, "Attempting to change "))
        is_known = js_refused_definition(&refusal);
    else if (g_str_equal(message, "Unable to delete property."))
        is_known = js_refused_delete(&refusal);
    return is_known ? words_for(&refusal, is_of_new_key) : NULL;
}
