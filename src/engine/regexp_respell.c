/*
 * The engine matches a few parts of a pattern wrongly, so it is given other words for them as it
 * parses. They hold no group that captures, and are invalid just where the part was. Programs still
 * see the source as written.
 */
#include "regexp_reader.h"

#include <unicode/uchar.h>

typedef struct {
    regexp_reader text;
    uint16_t pattern_flags, flags; /* the second are those of the present group */
    GArray *units;                 /* NULL until something is respelled */
    bool may_capture_letters;
    int32_t group_count; /* -1 until it is needed */
    int32_t copied;      /* how much of the source `units` stands for */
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
    const char *others = regexp_other_cases(g_string_append_c(property, '}')->str);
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
 * `s`. True if it took a range. */
static bool respell_range(speller *s)
{
    int32_t start = s->text.at, low = take_literal(s);
    if (!(s->flags & REGEXP_IGNORE_CASE) || !is_unicode(s) || peek(&s->text, 0) != '-' ||
        is_one_of(peek(&s->text, 1), s->flags & REGEXP_SETS ? "[]-" : "]"))
        return false;
    s->text.at++;
    int32_t high = take_literal(s);
    for (const char *letter = "KSks"; *letter; letter++)
        if (low <= *letter && *letter <= high)
            insert(s, start, (char[]){*letter, '\0'});
    return true;
}

/*
 * What follows `\q{`. The engine compares strings by case in `--` and `&&`. True if one is not a
 * single character.
 */
static bool respell_strings(speller *s, bool *has_empty)
{
    bool has_strings = false;
    for (int32_t length = 0; has_more(&s->text);) {
        int32_t start = s->text.at;
        if (take(&s->text, "|") || take(&s->text, "}")) {
            *has_empty |= length == 0;
            has_strings |= length != 1;
            length = 0;
            if (peek(&s->text, -1) == '}')
                break;
            continue;
        }
        length++;
        int32_t character = take_literal(s), folded = u_foldCase(character, U_FOLD_CASE_DEFAULT);
        if (s->flags & REGEXP_IGNORE_CASE && folded != character) {
            g_autofree char *escape = g_strdup_printf("\\u{%x}", (unsigned)folded);
            insert(s, start, escape);
            s->copied = s->text.at;
        }
    }
    return has_strings;
}

static bool take_folded_property(speller *s)
{
    return s->flags & REGEXP_IGNORE_CASE && is_unicode(s) &&
           (take(&s->text, "\\p{") || take(&s->text, "\\P{"));
}

/* The engine takes `--\P{…}` and `&&\W` for unions, unless they are in a class of their own. */
static bool respell_operand(speller *s)
{
    if (peek(&s->text, 0) != '\\' || !is_one_of(peek(&s->text, 1), "DPSW"))
        return false;
    int32_t start = s->text.at;
    insert(s, start, "[");
    if (take_folded_property(s))
        respell_property(s, start, true);
    else if (take(&s->text, "\\P{"))
        skip_past(&s->text, '}');
    else
        s->text.at += 2;
    insert(s, s->text.at, "]");
    return true;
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

/* One level of a class. The engine misjudges whether it may hold strings. */
typedef struct {
    guint contents;     /* where they start in what is written */
    uint32_t operation; /* `-`, `&`, or 0 for a union */
    int32_t operands;
    bool is_negated, mentions_strings, may_hold_strings;
} open_class;

static void note_operand(open_class *level, bool may_hold_strings)
{
    level->mentions_strings |= may_hold_strings;
    if (level->operands++ == 0)
        level->may_hold_strings = may_hold_strings;
    else if (level->operation == '&')
        level->may_hold_strings &= may_hold_strings;
    else if (!level->operation)
        level->may_hold_strings |= may_hold_strings;
}

static bool is_at_property_of_strings(regexp_reader text)
{
    return take(&text, "\\p{") &&
           (take(&text, "RGI_") || take(&text, "Basic_Emoji") || take(&text, "Emoji_Keycap"));
}

/* What follows `--` or `&&`. The engine takes an inner class for a union if a character starts it.
 */
static void respell_operation(speller *s, open_class *level, bool is_inner)
{
    if (is_inner && level->operands == 1) {
        insert(s, s->text.at - 2, "]");
        insert_earlier(s, level->contents, "[");
    }
    level->operation = peek(&s->text, -1);
    /* The engine does not miss a last operand. */
    if (peek(&s->text, 0) == ']')
        insert(s, s->text.at, "\\00");
    if (respell_operand(s))
        note_operand(level, false);
}

static void begin_class(speller *s, GArray *levels)
{
    open_class level = {.is_negated = take(&s->text, "^")};
    level.contents = written_length(s, s->text.at);
    g_array_append_val(levels, level);
}

/* What follows `]`. A negation that the engine might refuse is written as a difference. */
static void end_class(speller *s, GArray *levels)
{
    open_class closed = g_array_index(levels, open_class, levels->len - 1);
    g_array_set_size(levels, levels->len - 1);
    if (closed.is_negated && closed.may_hold_strings) {
        insert(s, s->text.at, "[^\\q{ab}]"); /* which the engine does refuse */
    } else if (closed.is_negated && closed.mentions_strings) {
        insert(s, s->text.at, "]");
        g_array_remove_index(s->units, closed.contents - 1);
        insert_earlier(s, closed.contents - 1, "[\\p{Any}]--[");
    }
    if (levels->len == 0)
        return;
    open_class *outer = &g_array_index(levels, open_class, levels->len - 1);
    outer->mentions_strings |= closed.mentions_strings;
    note_operand(outer, closed.may_hold_strings);
    end_inner_class(s);
}

/* What follows `[`. */
static void respell_class(speller *s, int32_t class_start)
{
    bool has_sets = s->flags & REGEXP_SETS, has_empty = false, has_inner = false;
    guint first = written_length(s, class_start);
    g_autoptr(GArray) levels = g_array_new(false, false, sizeof(open_class));
    begin_class(s, levels);
    while (levels->len > 0 && has_more(&s->text)) {
        open_class *level = &g_array_index(levels, open_class, levels->len - 1);
        int32_t start = s->text.at;
        if (has_sets && (take(&s->text, "--") || take(&s->text, "&&"))) {
            respell_operation(s, level, levels->len > 1);
        } else if (has_sets && is_at_property_of_strings(s->text)) {
            skip_past(&s->text, '}');
            note_operand(level, true);
        } else if (take_folded_property(s)) {
            respell_property(s, start, true);
            note_operand(level, false);
            has_inner |= has_sets;
            if (has_sets)
                end_inner_class(s);
        } else if (has_sets && (take(&s->text, "\\p{") || take(&s->text, "\\P{"))) {
            skip_past(&s->text, '}');
            note_operand(level, false);
        } else if (has_sets && take(&s->text, "\\q{")) {
            note_operand(level, respell_strings(s, &has_empty));
            /* Straight after strings, the engine refuses `\-`. */
            end_inner_class(s);
        } else if (has_sets && take(&s->text, "[")) {
            begin_class(s, levels);
            has_inner = true;
        } else if (take(&s->text, "]")) {
            end_class(s, levels);
        } else {
            level->operands += respell_range(s);
            note_operand(level, false);
        }
    }
    if (levels->len > 0)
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

/* The engine can take `\1` for a reference though there is no such group. True if it took one. */
static bool respell_missing_group(speller *s)
{
    regexp_reader number = s->text;
    if (!take(&number, "\\") || !is_one_of(peek(&number, 0), "123456789"))
        return false;
    if (s->group_count < 0)
        s->group_count = regexp_count_groups(s->text.source, s->pattern_flags);
    if (take_number(&number, 10, 1, INT32_MAX) <= s->group_count)
        return false;
    int32_t start = s->text.at++;
    int32_t character = take_number(&s->text, 8, 1, peek(&s->text, 0) <= '3' ? 3 : 2);
    if (character < 0)
        character = take_character(&s->text, false);
    /* With `u` or `v`, an octal escape is refused too. */
    g_autofree char *escape = g_strdup_printf("[\\%03o]", (unsigned)character);
    insert(s, start, is_unicode(s) ? "\\00" : escape);
    s->copied = s->text.at;
    return true;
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
        if (unit == '\\' && is_one_of(peek(&text, 1), "123456789"))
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
    speller s = {.text = {source, 0}, .pattern_flags = flags, .flags = flags, .group_count = -1};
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
        } else if (respell_missing_group(&s)) {
            continue;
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
