#include "regexp_edits.h"

#include <string.h>

static bool are_flags_with_v(const uint8_t *flags)
{
    size_t count = strspn((const char *)flags, "dgimsvy");
    return memchr(flags, 'v', count) && !g_ascii_isalnum(flags[count]);
}

bool may_have_set_flag(const lexer *text)
{
    const uint8_t *end = text->bytes + text->length;
    for (const uint8_t *at = text->bytes; (at = memchr(at, '/', end - at));)
        if (g_ascii_islower(*++at) && are_flags_with_v(at))
            return true;
    return false;
}

static source_text slice(source_text text, source_range range)
{
    const char *units = (const char *)text.units + (size_t)range.start * (text.is_wide ? 2 : 1);
    return (source_text){units, range.end - range.start, text.is_wide};
}

/* The contents of a string literal. NULL if there is a line break, which no literal may have. */
static const char *quote(scanner *self, source_text text)
{
    g_autoptr(GString) quoted = g_string_new(NULL);
    for (size_t i = 0; i < text.length; i++) {
        uint16_t unit = unit_at(text, i);
        if (unit == '\n' || unit == '\r' || unit == 0x2028 || unit == 0x2029)
            return NULL;
        g_string_append_printf(quoted, "\\u%04x", unit);
    }
    return edits_text(&self->edits, "%s", quoted->str);
}

void edit_regexp(scanner *self, source_range literal)
{
    const uint8_t *bytes = self->lexer.bytes;
    uint32_t slash = literal.end - 1;
    while (bytes[slash] != '/')
        slash--;
    if (!self->misjudges || !are_flags_with_v(bytes + slash + 1))
        return;
    self->has_asked_judge = true;
    source_text text = self->scopes.text;
    source_text pattern = slice(text, (source_range){literal.start + 1, slash});
    source_text flags = slice(text, (source_range){slash + 1, literal.end});
    const char *quoted =
        self->misjudges(slice(text, literal), pattern, flags) ? quote(self, pattern) : NULL;
    if (!quoted)
        return;
    /* Another literal gives an object of the right realm, whatever `RegExp` means here. */
    const char *call =
        edits_text(&self->edits, "(/_/.compile('%s','%s'))/*", quoted, quote(self, flags));
    edits_wrap_token(&self->edits, literal, call, "*/");
    /* The marks alone keep the comment from ending early. */
    for (uint32_t at = literal.start + 1; at <= slash; at++)
        if (bytes[at] == '/' && bytes[at - 1] == '*')
            edits_prepend(&self->edits, at, "");
}
