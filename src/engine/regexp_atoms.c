/*
 * What one character or class matches is asked of the engine, once for each character met. So case
 * folding, Unicode properties and set operations are the same in both matchers.
 */
#include "regexp_program.h"
#include "unofficial.h"

#include <string.h>
#include <unicode/utf16.h>

enum { CODE_POINTS = 0x110000 };

bool regexp_atoms_work(void)
{
    static const char letters[] = "imsuvy";
    /* Atoms do not need the stand-ins of the same feature. */
    (void)unofficial_missing(FEATURE_REGEXP_LIMITS);
    if (!yarr_parse_flags || !yarr_create || !yarr_destroy || !yarr_match)
        return false;
    for (unsigned i = 0; letters[i]; i++)
        if ((uint16_t)yarr_parse_flags((regexp_text){&letters[i], 1, true}) != REGEXP_IGNORE_CASE
                                                                                   << i)
            return false;
    return true;
}

static void append(GArray *units, regexp_text text)
{
    for (int32_t i = 0; i < (int32_t)text.length; i++)
        g_array_append_vals(units, &(uint16_t){regexp_unit(text, i)}, 1);
}

regexp_atom *regexp_atom_new(const char *before, regexp_text body, const char *after,
                             uint16_t flags)
{
    regexp_atom *atom = g_new0(regexp_atom, 1);
    atom->flags = flags & (REGEXP_IGNORE_CASE | REGEXP_DOT_ALL | REGEXP_UNICODE | REGEXP_SETS);
    atom->source = g_array_new(false, false, sizeof(uint16_t));
    append(atom->source, (regexp_text){before, strlen(before), true});
    append(atom->source, body);
    append(atom->source, (regexp_text){after, strlen(after), true});
    return atom;
}

void regexp_atom_free(void *data)
{
    regexp_atom *atom = data;
    if (atom->compiled)
        yarr_destroy(&atom->compiled);
    g_array_unref(atom->source);
    g_free(atom->others);
    g_free(atom);
}

int32_t regexp_atom_match(regexp_atom *atom, regexp_text text)
{
    if (!atom->compiled)
        yarr_create(&atom->compiled, (regexp_text){atom->source->data, atom->source->len, false},
                    atom->flags);
    int length = 0;
    return yarr_match(&atom->compiled, text, 0, &length) < 0 ? -1 : length;
}

bool regexp_atom_learn(regexp_atom *atom, uint32_t character)
{
    bool is_latin1 = character < sizeof atom->latin1;
    if (!is_latin1 && !atom->others)
        atom->others = g_malloc0(CODE_POINTS);
    uint8_t *answer = &(is_latin1 ? atom->latin1 : atom->others)[character];
    if (*answer == REGEXP_UNKNOWN) {
        uint16_t units[U16_MAX_LENGTH];
        int32_t length = 0;
        U16_APPEND_UNSAFE(units, length, character);
        bool matches = regexp_atom_match(atom, (regexp_text){units, length, false}) == length;
        *answer = matches ? REGEXP_YES : REGEXP_NO;
    }
    return *answer == REGEXP_YES;
}
