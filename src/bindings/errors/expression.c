#include "expression.h"

#include <string.h>

static bool is_word(char unit)
{
    return g_ascii_isalnum(unit) || unit == '_' || unit == '$' || unit == '#' || (unit & 0x80);
}

static bool is_quote(char unit)
{
    return unit == '"' || unit == '\'' || unit == '`';
}

static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n\v\f");
        const char *end = g_str_has_prefix(at, "/*") ? strstr(at + 2, "*/") : NULL;
        if (end)
            at = end + 2;
        else if (g_str_has_prefix(at, "//"))
            at += strcspn(at, "\r\n");
        else
            return at;
    }
}

static const char *token_end(const char *at)
{
    char first = *at++;
    while (is_word(first) && is_word(*at))
        at++;
    if (!is_quote(first))
        return at;
    for (; *at != first; at++)
        if (!*at || (*at == '\\' && !*++at))
            return NULL;
    return at + 1;
}

static const char *part_end(const char *at)
{
    for (int depth = 0; *at; at = skip_blanks(at)) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        at = token_end(at);
        if (!at || depth <= 0)
            return depth == 0 ? at : NULL;
    }
    return NULL;
}

GPtrArray *expression_split(const char *text)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = skip_blanks(text), *end; *at; at = skip_blanks(end)) {
        end = part_end(at);
        if (!end) {
            g_ptr_array_set_size(list, 0);
            break;
        }
        g_ptr_array_add(list, g_strndup(at, (size_t)(end - at)));
    }
    g_ptr_array_add(list, NULL);
    return list;
}

size_t parts_find(parts all, const char *wanted)
{
    for (size_t i = 0; i < all.count; i++)
        if (g_str_equal(all.items[i], wanted) && (i == 0 || *all.items[i - 1] != '.'))
            return i;
    return all.count;
}

parts parts_before(parts all, size_t end)
{
    return (parts){all.items, MIN(end, all.count)};
}

parts parts_after(parts all, size_t index)
{
    size_t start = MIN(index + 1, all.count);
    return (parts){all.items + start, all.count - start};
}

bool parts_end_with(parts all, char opening)
{
    return all.count > 0 && *all.items[all.count - 1] == opening;
}

parts parts_target(parts all)
{
    parts target = parts_before(all, parts_find(all, "="));
    while (target.count > 0 && strchr("+-*/%&|^<>?", *target.items[target.count - 1]))
        target.count--;
    while (target.count > 0 && (strchr("+-", **target.items) || parts_find(target, "delete") == 0))
        target = parts_after(target, 0);
    return target;
}

bool parts_are_name(parts all)
{
    return all.count == 1 && is_word(**all.items) && !g_ascii_isdigit(**all.items);
}

/* The text of `['text']`, or the digits of `[12]`. */
static char *literal_key(const char *bracket)
{
    if (*bracket != '[')
        return NULL;
    const char *inside = bracket + 1;
    size_t length = strlen(inside) - 1;
    if (length > 0 && strspn(inside, "0123456789") == length && (length == 1 || *inside != '0'))
        return g_strndup(inside, length);
    bool is_plain = is_quote(*inside) && *inside != '`' && !strchr(inside, '\\') &&
                    token_end(inside) == inside + length;
    return is_plain ? g_strndup(inside + 1, length - 2) : NULL;
}

char *parts_key(parts all)
{
    if (all.count < 2)
        return NULL;
    const char *last = all.items[all.count - 1];
    return *all.items[all.count - 2] == '.' && is_word(*last) ? g_strdup(last) : literal_key(last);
}

char *parts_brief(parts all)
{
    /* The sign of an optional call. */
    while (parts_end_with(all, '.') || parts_end_with(all, '?'))
        all.count--;
    if (all.count == 0)
        return NULL;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < all.count; i++) {
        const char *part = all.items[i];
        g_autofree char *key = i > 0 && is_quote(part[1]) ? literal_key(part) : NULL;
        if (key)
            g_string_append_printf(text, "%s%s", *all.items[i - 1] == '.' ? "" : ".", key);
        else if (i > 0 && *part == '(')
            g_string_append(text, "(...)");
        else if (g_str_has_prefix(part, "(0,"))
            g_string_append_printf(text, "(0 , %s", skip_blanks(part + strlen("(0,")));
        else if (*part == '(' || *part == '{')
            g_string_append(text, "(intermediate value)");
        else if (i > 0 && is_word(*part) && is_word(*all.items[i - 1]))
            g_string_append_printf(text, " %s", part);
        else
            g_string_append(text, part);
    }
    return g_string_free(text, false);
}
