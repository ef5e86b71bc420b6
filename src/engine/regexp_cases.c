/* The other cases of a property's letters. They are asked of the engine, as ICU can be older. */
#include "regexp_program.h"

#include <string.h>
#include <unicode/utf16.h>

/* Unicode keeps the planes beyond for ideographs, tags and private use. */
enum { END_OF_ALPHABETS = 0x20000 };

static regexp_atom *new_atom(const char *before, const char *body, const char *after,
                             uint16_t flags)
{
    return regexp_atom_new(before, (regexp_text){body, strlen(body), true}, after,
                           flags | REGEXP_UNICODE);
}

static GArray *list_cased_letters(void)
{
    g_autofree uint16_t *all = g_new(uint16_t, (size_t)U16_MAX_LENGTH * END_OF_ALPHABETS);
    int32_t length = 0;
    for (uint32_t character = 0; character < END_OF_ALPHABETS; character++)
        if (!U_IS_SURROGATE(character))
            U16_APPEND_UNSAFE(all, length, character);

    GArray *letters = g_array_new(false, false, sizeof(uint32_t));
    regexp_atom *gap = new_atom("^", "\\P{Changes_When_Casemapped}", "*", 0);
    for (int32_t at = 0; at < length;) {
        int32_t skipped = regexp_atom_match(gap, (regexp_text){all + at, length - at, false});
        at += skipped;
        if (skipped < 0 || at == length)
            break;
        uint32_t letter;
        U16_NEXT_UNSAFE(all, at, letter);
        g_array_append_val(letters, letter);
    }
    regexp_atom_free(gap);
    return letters;
}

/* Escapes for the letters that `wanted` matches and `unwanted`, if there is one, does not. */
static char *spell_letters(const GArray *letters, regexp_atom *wanted, regexp_atom *unwanted)
{
    GString *escapes = g_string_new(NULL);
    for (guint i = 0; i < letters->len; i++) {
        uint32_t letter = g_array_index(letters, uint32_t, i);
        if (!(unwanted && regexp_atom_learn(unwanted, letter)) && regexp_atom_learn(wanted, letter))
            g_string_append_printf(escapes, "\\u{%x}", letter);
    }
    return g_string_free(escapes, false);
}

/* NULL if there is no such property. */
static char *spell_other_cases(const char *property)
{
    static GArray *letters;

    char *others = NULL;
    regexp_atom *exact = new_atom("^", property, "?", 0);
    if (regexp_atom_match(exact, (regexp_text){"", 0, true}) == 0) {
        if (!letters)
            letters = list_cased_letters();
        g_autofree char *members = spell_letters(letters, exact, NULL);
        regexp_atom *folded = new_atom("^[", members, "]", REGEXP_IGNORE_CASE);
        others = spell_letters(letters, folded, exact);
        regexp_atom_free(folded);
    }
    regexp_atom_free(exact);
    return others;
}

const char *regexp_other_cases(const char *property)
{
    static GMutex lock;
    static GHashTable *known;

    g_mutex_lock(&lock);
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    char *escapes = g_hash_table_lookup(known, property);
    if (!escapes && regexp_atoms_work() && (escapes = spell_other_cases(property)))
        g_hash_table_insert(known, g_strdup(property), escapes);
    g_mutex_unlock(&lock);
    return escapes ? escapes : "";
}
