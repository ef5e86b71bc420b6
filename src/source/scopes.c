#include "scopes.h"

#include <string.h>

typedef struct {
    uint32_t import;
    binding_kind kind;
} declaration;

enum { LENGTH_BITS = 64, HEX = 16, SHORT_ESCAPE_DIGITS = 4 };

void scopes_open(scopes *self, source_text text)
{
    *self = (scopes){
        .text = text,
        .imports = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .top_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .name = g_string_new(NULL),
        .references = g_array_new(FALSE, FALSE, sizeof(reference)),
        .declarations = g_array_new(FALSE, FALSE, sizeof(declaration)),
        .hiders = g_array_new(FALSE, TRUE, sizeof(unsigned)),
    };
}

void scopes_close(scopes *self)
{
    g_hash_table_unref(self->imports);
    g_hash_table_unref(self->top_names);
    g_string_free(self->name, TRUE);
    g_array_unref(self->references);
    g_array_unref(self->declarations);
    g_array_unref(self->hiders);
}

void scopes_restart(scopes *self)
{
    g_array_set_size(self->references, 0);
    g_array_set_size(self->declarations, 0);
}

/* Moves `at` from the backslash to the escape's last unit. */
static gunichar read_escape(source_text text, uint32_t *at, uint32_t end)
{
    bool has_braces = *at + 2 < end && unit_at(text, *at + 2) == '{';
    uint32_t digit = *at + 2 + has_braces;
    uint32_t limit = has_braces ? end : MIN(end, digit + SHORT_ESCAPE_DIGITS);
    gunichar value = 0;
    for (; digit < limit && g_ascii_isxdigit(unit_at(text, digit)); digit++)
        value = value * HEX + g_ascii_xdigit_value((char)unit_at(text, digit));
    *at = has_braces ? digit : digit - 1;
    return value;
}

const char *scopes_spell(scopes *self, token name)
{
    g_string_truncate(self->name, 0);
    for (uint32_t at = name.start; at < name.end; at++) {
        gunichar letter = unit_at(self->text, at);
        if (letter == '\\')
            letter = read_escape(self->text, &at, name.end);
        else if (letter >= 0xd800 && letter < 0xdc00 && at + 1 < name.end)
            letter = 0x10000 + ((letter - 0xd800) << 10) + (unit_at(self->text, ++at) & 0x3ff);
        if (letter < 0x80)
            g_string_append_c(self->name, (char)letter);
        else
            g_string_append_unichar(self->name, letter);
    }
    return self->name->str;
}

static uint64_t *lengths_for(scopes *self, token name)
{
    return &self->import_lengths[(uint8_t)unit_at(self->text, name.start)];
}

static uint64_t length_bit(token name)
{
    return UINT64_C(1) << (name.end - name.start) % LENGTH_BITS;
}

void scopes_add_import(scopes *self, token name)
{
    if (name.has_escape)
        memset(self->import_lengths, UINT8_MAX, sizeof self->import_lengths);
    *lengths_for(self, name) |= length_bit(name);
    const char *spelt = scopes_spell(self, name);
    if (g_hash_table_contains(self->imports, spelt))
        return;
    guint number = g_hash_table_size(self->imports) + 1;
    g_hash_table_insert(self->imports, g_strdup(spelt), GUINT_TO_POINTER(number));
    g_array_set_size(self->hiders, number + 1);
}

uint32_t scopes_find_import(scopes *self, token name)
{
    if (!name.has_escape && !(*lengths_for(self, name) & length_bit(name)))
        return 0;
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->imports, scopes_spell(self, name)));
}

scope scopes_enter(scopes *self, bool holds_vars)
{
    self->depth++;
    self->function_depth += holds_vars;
    return (scope){self->references->len, self->declarations->len};
}

static void drop_hidden_references(scopes *self, scope left)
{
    reference *all = &g_array_index(self->references, reference, 0);
    guint kept = left.first_reference;
    for (guint i = kept; i < self->references->len; i++)
        if (g_array_index(self->hiders, unsigned, all[i].import) != self->count)
            all[kept++] = all[i];
    g_array_set_size(self->references, kept);
}

void scopes_leave(scopes *self, scope left, bool holds_vars)
{
    self->depth--;
    self->function_depth -= holds_vars;
    if (self->declarations->len == left.first_declaration)
        return;
    self->count++;
    declaration *all = &g_array_index(self->declarations, declaration, 0);
    guint kept = left.first_declaration;
    for (guint i = kept; i < self->declarations->len; i++) {
        g_array_index(self->hiders, unsigned, all[i].import) = self->count;
        if (all[i].kind == BINDING_VAR && !holds_vars)
            all[kept++] = all[i];
    }
    g_array_set_size(self->declarations, kept);
    if (self->references->len > left.first_reference)
        drop_hidden_references(self, left);
}

void scopes_declare(scopes *self, token name, binding_kind kind)
{
    if (kind == BINDING_VAR ? self->function_depth == 0 : self->depth == 0)
        g_hash_table_add(self->top_names, g_strdup(scopes_spell(self, name)));
    declaration made = {scopes_find_import(self, name), kind};
    if (made.import)
        g_array_append_val(self->declarations, made);
}

bool scopes_top_declares(scopes *self, token name)
{
    return scopes_find_import(self, name) ||
           g_hash_table_contains(self->top_names, scopes_spell(self, name));
}

bool scopes_top_redeclares_import(const scopes *self)
{
    return self->declarations->len > 0;
}
