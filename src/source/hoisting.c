#include "hoisting.h"

void note_var(scanner *self, token name)
{
    g_array_append_val(self->hoisted, ((hoisted_name){.name = name}));
}

void note_function(scanner *self, token name, uint32_t start)
{
    g_array_append_val(self->hoisted,
                       ((hoisted_name){name, range_since(self, start), self->depth}));
}

/* Whether each name from index `first` on is declared again. */
static GHashTable *find_repeats(scanner *self, guint first)
{
    GHashTable *repeats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = first; i < self->hoisted->len; i++) {
        token name = g_array_index(self->hoisted, hoisted_name, i).name;
        const char *spelt = scopes_spell(&self->scopes, name);
        bool is_repeat = g_hash_table_contains(repeats, spelt);
        g_hash_table_insert(repeats, g_strdup(spelt), GINT_TO_POINTER(is_repeat));
    }
    return repeats;
}

void edit_shared_names(scanner *self, guint first, uint32_t body_start)
{
    g_autoptr(GHashTable) repeats = NULL;
    g_autoptr(GString) prologue = NULL;
    for (guint i = first; i < self->hoisted->len; i++) {
        hoisted_name one = g_array_index(self->hoisted, hoisted_name, i);
        if (one.depth != self->depth + 1)
            continue;
        if (!repeats)
            repeats = find_repeats(self, first);
        if (!g_hash_table_lookup(repeats, scopes_spell(&self->scopes, one.name)))
            continue;
        const char *name = spell_in_ascii(self, one.name);
        /* With a name of its own, it would not see the variable. The assignment names it. */
        edits_hide(&self->edits, range_of(one.name));
        edits_wrap(&self->edits, one.function,
                   edits_text(&self->edits, "function $hoist%u$(){%s=", i, name), "}");
        if (!prologue)
            prologue = g_string_new(";");
        g_string_append_printf(prologue, "var %s;$hoist%u$();", name, i);
    }
    if (prologue)
        edits_prepend(&self->edits, body_start, edits_text(&self->edits, "%s", prologue->str));
}
