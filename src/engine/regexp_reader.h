/* Reads the text of a pattern, for the second matcher and for regexp_respell.c. */
#ifndef RONDO_ENGINE_REGEXP_READER_H
#define RONDO_ENGINE_REGEXP_READER_H

#include "regexp_program.h"

#include <string.h>
#include <unicode/utf16.h>

typedef struct {
    regexp_text source;
    int32_t at;
} regexp_reader;

static inline bool has_more(const regexp_reader *p)
{
    return p->at < (int32_t)p->source.length;
}

static inline uint32_t peek(const regexp_reader *p, int32_t ahead)
{
    return p->at + ahead < (int32_t)p->source.length ? regexp_unit(p->source, p->at + ahead) : 0;
}

static inline bool is_one_of(uint32_t unit, const char *ascii)
{
    return unit && unit < 0x80 && strchr(ascii, (int)unit);
}

static inline bool take(regexp_reader *p, const char *ascii)
{
    int32_t length = 0;
    for (; ascii[length]; length++)
        if (peek(p, length) != (uint8_t)ascii[length])
            return false;
    p->at += length;
    return true;
}

static inline void skip_past(regexp_reader *p, uint32_t unit)
{
    while (has_more(p) && regexp_unit(p->source, p->at++) != unit)
        continue;
}

/* Takes nothing, and gives -1, unless there are at least `fewest` digits. */
static inline int32_t take_number(regexp_reader *p, int base, int32_t fewest, int32_t most)
{
    int64_t value = 0;
    int32_t count = 0;
    for (; count < most && peek(p, count) < 0x80; count++) {
        int digit = g_ascii_xdigit_value((char)peek(p, count));
        if (digit < 0 || digit >= base)
            break;
        value = MIN(value * base + digit, REGEXP_UNBOUNDED);
    }
    if (count < fewest)
        return -1;
    p->at += count;
    return (int32_t)value;
}

/* What follows `\u`. */
static inline int32_t take_unicode_escape(regexp_reader *p)
{
    if (take(p, "{")) {
        int32_t character = take_number(p, 16, 1, INT32_MAX);
        p->at++;
        return character;
    }
    int32_t lead = take_number(p, 16, 4, 4), end = p->at;
    int32_t trail = U16_IS_LEAD(lead) && take(p, "\\u") ? take_number(p, 16, 4, 4) : -1;
    if (U16_IS_TRAIL(trail))
        return U16_GET_SUPPLEMENTARY(lead, trail);
    p->at = end;
    return lead;
}

static inline int32_t take_character(regexp_reader *p, bool joins_pairs)
{
    uint32_t unit = peek(p, 0), trail = peek(p, 1);
    bool is_pair = joins_pairs && U16_IS_LEAD(unit) && U16_IS_TRAIL(trail);
    p->at += is_pair ? 2 : 1;
    return is_pair ? U16_GET_SUPPLEMENTARY(unit, trail) : (int32_t)unit;
}

static inline uint16_t take_modifiers(regexp_reader *p)
{
    uint16_t flags = 0;
    for (; is_one_of(peek(p, 0), "ims"); p->at++)
        flags |= peek(p, 0) == 'i'   ? REGEXP_IGNORE_CASE
                 : peek(p, 0) == 'm' ? REGEXP_MULTILINE
                                     : REGEXP_DOT_ALL;
    return flags;
}

/* What follows the `(?` of a group that may change flags. Gives those that hold inside it. */
static inline uint16_t take_group_flags(regexp_reader *p, uint16_t flags)
{
    flags |= take_modifiers(p);
    return take(p, "-") ? flags & ~take_modifiers(p) : flags;
}

#endif
