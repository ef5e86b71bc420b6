#include "source_words.h"

#include <glib.h>
#include <string.h>

/* Adds nothing if there is no text. */
static void add_between(GString *out, const char *before, const char *text, const char *after)
{
    if (text && text[0])
        g_string_append_printf(out, "%s%s%s", before, text, after);
}

static void add_kind(GString *out, source_facts source)
{
    source_kind kind = kind_named(source.name);
    if (kind == KIND_TIMER) {
        add_between(out, "", source.detail, " ");
        g_string_append(out, source.name);
    } else if (kind == KIND_REJECTIONS) {
        g_string_append(out, "the report of unhandled rejections");
    } else if (kind == KIND_JOB || kind == KIND_QUEUE_MICROTASK) {
        g_string_append(out, "microtask");
    } else {
        add_between(out, source.is_built_in ? "built-in " : "", source.name,
                    source_kinds[kind].is == CLASS_MICROTASK ? " microtask" : "");
        add_between(out, " ", source.detail, "");
    }
}

char *source_title(source_facts source)
{
    GString *out = g_string_new(NULL);
    add_kind(out, source);
    if (!source.is_built_in)
        add_between(out, " ", source.function, "()");
    add_between(out, " (", source.place, ")");
    return g_string_free(out, FALSE);
}

char *source_in_list(source_facts source, size_t count)
{
    GString *out = g_string_new(NULL);
    if (count > 1)
        g_string_append_printf(out, "%zu × ", count);
    g_string_append(out, source.name);
    add_between(out, " (", count == 1 ? source.detail : NULL, ")");
    add_between(out, " from ", source.place, "");
    return g_string_free(out, FALSE);
}

char *source_in_sentence(const char *name, source_role role, const char *label, unsigned ordinal)
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    const char *before = kind_event(kind_named(name), role);
    if (ordinal > 0) {
        unsigned digit = ordinal % 100 / 10 == 1 ? 0 : ordinal % 10;
        return g_strdup_printf("%sthe %u%s %s", before, ordinal,
                               endings[digit < G_N_ELEMENTS(endings) ? digit : 0], label);
    }
    /* A name such as fs.stat takes no article. */
    return g_strconcat(before, strchr(name, '.') ? "" : "the ", label, NULL);
}
