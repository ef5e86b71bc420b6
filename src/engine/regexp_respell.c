/*
 * The engine matches a few parts of a pattern wrongly, so it is given other words for them as it
 * parses. They hold no group that captures, and are invalid just where the part was. Programs still
 * see the source as written.
 */
#include "regexp_reader.h"

#include <unicode/uchar.h>
#include <unicode/uset.h>

typedef struct {
    regexp_reader text;
    uint16_t pattern_flags, flags; /* the second are those of the present group */
    GArray *units;                 /* NULL until something is respelled */
    bool may_capture_letters;
    int32_t copied; /* how much of the source `units` stands for */
} speller;

static bool is_unicode(const speller *s)
{
    return s->flags & (REGEXP_UNICODE | REGEXP_SETS);
}

/* ---- Writing ---- */

static void copy_up_to(speller *s, int32_t end)
{
    if (!s->units)
        s->units = g_array_new(false, false, sizeof(uint16_t));
    for (end = MIN(end, (int32_t)s->text.source.length); s->copied < end; s->copied++)
        g_array_append_vals(s->units, &(uint16_t){regexp_unit(s->text.source, s->copied)}, 1);
}

static void insert(speller *s, int32_t at, const char *ascii)
{
    copy_up_to(s, at);
    for (; *ascii; ascii++)
        g_array_append_vals(s->units, &(uint16_t){(uint8_t)*ascii}, 1);
}

/* How much will have been written when the source has been copied up to `at`. */
static guint written_length(const speller *s, int32_t at)
{
    return (s->units ? s->units->len : 0) + at - s->copied;
}

static void insert_earlier(speller *s, guint place, const char *ascii)
{
    for (; *ascii; ascii++)
        g_array_insert_vals(s->units, place++, &(uint16_t){(uint8_t)*ascii}, 1);
}

static void wrap(speller *s, int32_t start, const char *before, const char *after)
{
    insert(s, start, before);
    insert(s, s->text.at, after);
}

/* Writes once more what has been written from `start` to `end`. */
static void repeat(speller *s, guint start, guint end)
{
    guint length = s->units->len;
    g_array_set_size(s->units, length + end - start);
    uint16_t *all = &g_array_index(s->units, uint16_t, 0);
    memcpy(all + length, all + start, (end - start) * sizeof *all);
}

/* ---- Properties, of which the engine never ignores the case ---- */

/* Escapes for the characters that are not in the set, but differ only in case from one that is. */
static char *spell_other_cases(const USet *set)
{
    UErrorCode status = U_ZERO_ERROR;
    const USet *cased = u_getBinaryPropertySet(UCHAR_CASE_SENSITIVE, &status);
    GString *escapes = g_string_new(NULL);
    g_autoptr(GHashTable) folded_members = g_hash_table_new(NULL, NULL);
    for (int pass = 0; pass < 2 && U_SUCCESS(status); pass++) {
        for (int32_t range = 0; range < uset_getItemCount(cased); range++) {
            UChar32 character = 0, last = -1;
            uset_getItem(cased, range, &character, &last, NULL, 0, &status);
            for (; character <= last; character++) {
                void *folded = GINT_TO_POINTER(u_foldCase(character, U_FOLD_CASE_DEFAULT));
                if (uset_contains(set, character))
                    g_hash_table_add(folded_members, folded);
                else if (pass == 1 && g_hash_table_contains(folded_members, folded))
                    g_string_append_printf(escapes, "\\u{%x}", (unsigned)character);
            }
        }
    }
    return g_string_free(escapes, false);
}

/* The same for `\p{…}` or `\P{…}`. The answer is kept for good, unless there is no such property.
 */
static const char *other_cases_of(const char *property)
{
    static GMutex lock;
    static GHashTable *known;

    g_mutex_lock(&lock);
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    char *escapes = g_hash_table_lookup(known, property);
    if (!escapes) {
        g_autofree UChar *units = g_utf8_to_utf16(property, -1, NULL, NULL, NULL);
        UErrorCode status = U_ZERO_ERROR;
        USet *set = uset_openPattern(units, -1, &status);
        if (U_SUCCESS(status)) {
            escapes = spell_other_cases(set);
            g_hash_table_insert(known, g_strdup(property), escapes);
        }
        uset_close(set);
    }
    g_mutex_unlock(&lock);
    return escapes ? escapes : "";
}

/* What follows `\p{` or `\P{`. With `v` the case is ignored before the negation, and with `u`
 * after. */
static void respell_property(speller *s, int32_t start, bool is_in_class)
{
    bool has_sets = s->flags & REGEXP_SETS, is_negated = peek(&s->text, -2) == 'P';
    g_autoptr(GString) property = g_string_new(is_negated && !has_sets ? "\\P{" : "\\p{");
    for (uint32_t unit;
         (unit = peek(&s->text, 0)) < 0x80 && (g_ascii_isalnum(unit) || is_one_of(unit, "_="));
         s->text.at++)
        g_string_append_c(property, (char)unit);
    if (!take(&s->text, "}"))
        return;
    const char *others = other_cases_of(g_string_append_c(property, '}')->str);
    /* V8 leaves this one as it is. */
    if (!*others || (has_sets && g_str_equal(property->str, "\\p{ASCII}")))
        return;
    bool needs_class = has_sets || !is_in_class;
    /* A property at each end keeps a dash beside it from making a range. */
    insert(s, start, !needs_class ? property->str : is_negated && has_sets ? "[^" : "[");
    insert(s, start, others);
    insert(s, start, property->str);
    insert(s, start, needs_class ? "]" : "");
    s->copied = s->text.at;
}

/* ---- Characters ---- */

/* Takes a character or an escape. Gives 0 for an escape by an ASCII letter or digit. */
static int32_t take_literal(speller *s)
{
    regexp_reader *text = &s->text;
    if (!take(text, "\\"))
        return take_character(text, is_unicode(s));
    if (take(text, "x"))
        return take_number(text, 16, 2, 2);
    if (take(text, "u")) {
        int32_t start = text->at;
        int32_t character = is_unicode(s) ? take_unicode_escape(text) : take_number(text, 16, 4, 4);
        bool is_unclosed =
            text->at > start && regexp_unit(text->source, start) == '{' && peek(text, -1) != '}';
        return is_unclosed ? -1 : character;
    }
    if (peek(text, 0) == 'c' && peek(text, 1) < 0x80 && g_ascii_isalpha(peek(text, 1)))
        text->at++;
    int32_t escaped = take_character(text, false);
    bool is_valid = escaped < 0x80 ? !g_ascii_isalnum(escaped) : !is_unicode(s);
    return is_valid ? escaped : 0;
}

/* A character of a class, or a range. In a range, the engine misses that U+212A is `k` and U+017F
 * `s`. */
static void respell_range(speller *s)
{
    int32_t start = s->text.at, low = take_literal(s);
    if (!(s->flags & REGEXP_IGNORE_CASE) || !is_unicode(s) || peek(&s->text, 0) != '-' ||
        is_one_of(peek(&s->text, 1), s->flags & REGEXP_SETS ? "[]-" : "]"))
        return;
    s->text.at++;
    int32_t high = take_literal(s);
    for (const char *letter = "KSks"; *letter; letter++)
        if (low <= *letter && *letter <= high)
            insert(s, start, (char[]){*letter, '\0'});
}

/* What follows `\q{`. The engine compares strings by case in `--` and `&&`. True if one is empty.
 */
static bool respell_strings(speller *s)
{
    bool has_empty = false;
    for (int32_t string_start = s->text.at; has_more(&s->text);) {
        int32_t start = s->text.at;
        if (take(&s->text, "|") || take(&s->text, "}")) {
            has_empty |= start == string_start;
            string_start = s->text.at;
            if (peek(&s->text, -1) == '}')
                break;
            continue;
        }
        int32_t character = take_literal(s), folded = u_foldCase(character, U_FOLD_CASE_DEFAULT);
        if (s->flags & REGEXP_IGNORE_CASE && folded != character) {
            g_autofree char *escape = g_strdup_printf("\\u{%x}", (unsigned)folded);
            insert(s, start, escape);
            s->copied = s->text.at;
        }
    }
    return has_empty;
}

static bool take_folded_property(speller *s)
{
    return s->flags & REGEXP_IGNORE_CASE && is_unicode(s) &&
           (take(&s->text, "\\p{") || take(&s->text, "\\P{"));
}

/* The engine takes `--\P{…}` and `&&\W` for unions, unless they are in a class of their own. */
static void respell_operand(speller *s)
{
    if (peek(&s->text, 0) != '\\' || !is_one_of(peek(&s->text, 1), "DPSW"))
        return;
    int32_t start = s->text.at;
    insert(s, start, "[");
    if (take_folded_property(s))
        respell_property(s, start, true);
    else if (take(&s->text, "\\P{"))
        skip_past(&s->text, '}');
    else
        s->text.at += 2;
    insert(s, s->text.at, "]");
}

/* Of the class just read. The engine tries an empty string before single characters, and not last.
 */
static void put_empty_string_last(speller *s, guint first)
{
    static const char before[] = "(?:[";
    copy_up_to(s, s->text.at);
    insert_earlier(s, first, before);
    guint end = s->units->len;
    insert(s, s->text.at, "--\\q{}]|[");
    repeat(s, first + strlen(before), end);
    insert(s, s->text.at, "&&\\q{}])");
}

/* After an inner class the engine adds its last character to the union, as in `[[^a]b]`. */
static void end_inner_class(speller *s)
{
    uint32_t next = peek(&s->text, 0);
    if (next != ']' && next != '-' && !(next == '&' && peek(&s->text, 1) == '&'))
        insert(s, s->text.at, "\\P{Any}");
}

/* What follows `[`. */
static void respell_class(speller *s, int32_t class_start)
{
    bool has_sets = s->flags & REGEXP_SETS, is_negated = take(&s->text, "^");
    bool has_strings = false, has_empty = false, has_inner = false;
    guint first = written_length(s, class_start);
    int32_t depth = 1;
    while (depth > 0 && has_more(&s->text)) {
        int32_t start = s->text.at;
        if (has_sets && (take(&s->text, "--") || take(&s->text, "&&"))) {
            respell_operand(s);
        } else if (take_folded_property(s)) {
            respell_property(s, start, true);
            has_inner |= has_sets;
            if (has_sets)
                end_inner_class(s);
        } else if (has_sets && take(&s->text, "\\q{")) {
            has_strings = true;
            has_empty |= respell_strings(s);
        } else if (has_sets && take(&s->text, "[")) {
            depth++;
            has_inner = true;
        } else if (take(&s->text, "]")) {
            if (--depth > 0)
                end_inner_class(s);
        } else {
            respell_range(s);
        }
    }
    /* In one more class, the engine would not refuse negated strings. */
    if (depth > 0 || (is_negated && has_strings))
        return;
    /* Beside an inner class, a character makes the engine read surrogate pairs by halves. */
    if (has_inner) {
        insert(s, s->text.at, "]");
        insert_earlier(s, first, "[");
    }
    if (has_empty)
        put_empty_string_last(s, first);
}

/* ---- The pattern ---- */

/* From the `<` of a group or a reference. Stops at the first sign that is in no name. */
static void skip_name(speller *s)
{
    s->text.at++;
    while (has_more(&s->text) && !is_one_of(peek(&s->text, 0), ">=!()[") &&
           (peek(&s->text, 0) != '\\' || peek(&s->text, 1) == 'u'))
        s->text.at++;
}

/*
 * Compiled code that compares a reference misses that U+212A is `k` and U+017F is `s`, and crashes
 * if only a group ignores case. The engine interprets a pattern that has a lookbehind.
 */
static void respell_reference(speller *s, int32_t start)
{
    if ((is_unicode(s) && s->may_capture_letters) || !(s->pattern_flags & REGEXP_IGNORE_CASE))
        insert(s, start, "(?<!(?!))");
}

static void respell_folded_term(speller *s)
{
    int32_t start = s->text.at;
    if (take_folded_property(s)) {
        respell_property(s, start, false);
    } else if (peek(&s->text, 0) == '\\' && is_one_of(peek(&s->text, 1), "123456789k")) {
        respell_reference(s, start);
        s->text.at += 2;
        if (peek(&s->text, -1) == 'k' && peek(&s->text, 0) == '<')
            skip_name(s);
    } else {
        /* Outside a class, the interpreter takes a letter such as U+212A for its lower case. */
        int32_t character = take_literal(s);
        if (character >= 0x80 && u_tolower(character) != u_toupper(character))
            wrap(s, start, "[", "]");
    }
}

typedef struct {
    int32_t start;
    uint16_t outer_flags;
} open_group;

/* Of the group just read. One such as `(['"])` cannot hold U+212A or U+017F, and stays compiled. */
static void note_capture(speller *s, int32_t start)
{
    regexp_reader group = {s->text.source, start};
    if (take(&group, "(?") && !take(&group, "<"))
        return;
    for (; !s->may_capture_letters && group.at < s->text.at; group.at++)
        s->may_capture_letters = peek(&group, 0) >= 0x80 || is_one_of(peek(&group, 0), ".^-\\KkSs");
}

/* Spares most patterns the full reading. */
static bool may_need_respelling(regexp_text source, uint16_t flags)
{
    bool ignores_case = flags & REGEXP_IGNORE_CASE;
    if (flags & REGEXP_SETS || (ignores_case && flags & REGEXP_UNICODE))
        return true;
    for (regexp_reader text = {source, 0}; has_more(&text); text.at++) {
        uint32_t unit = peek(&text, 0);
        if (unit == '(' && peek(&text, 1) == '?' && is_one_of(peek(&text, 2), "ims"))
            return true;
        if (ignores_case && (unit >= 0x80 || (unit == '\\' && peek(&text, 1) == 'u')))
            return true;
    }
    return false;
}

GArray *regexp_respell(regexp_text source, uint16_t flags)
{
    if (!may_need_respelling(source, flags))
        return NULL;
    speller s = {.text = {source, 0}, .pattern_flags = flags, .flags = flags};
    g_autoptr(GArray) groups = g_array_new(false, false, sizeof(open_group));
    while (has_more(&s.text)) {
        int32_t start = s.text.at;
        if (take(&s.text, "[")) {
            respell_class(&s, start);
        } else if (take(&s.text, "(")) {
            g_array_append_vals(groups, &(open_group){start, s.flags}, 1);
            if (take(&s.text, "?") && peek(&s.text, 0) == '<')
                skip_name(&s);
            else if (peek(&s.text, -1) == '?')
                s.flags = take_group_flags(&s.text, s.flags);
        } else if (groups->len > 0 && take(&s.text, ")")) {
            open_group closed = g_array_index(groups, open_group, groups->len - 1);
            s.flags = closed.outer_flags;
            note_capture(&s, closed.start);
            g_array_set_size(groups, groups->len - 1);
        } else if (s.flags & REGEXP_IGNORE_CASE) {
            respell_folded_term(&s);
        } else {
            take_literal(&s);
        }
    }
    if (s.units)
        copy_up_to(&s, s.text.at);
    return s.units;
}
