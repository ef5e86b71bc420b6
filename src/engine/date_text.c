/*
 * The language leaves all but ISO dates to the engine, and programs rely on what V8 accepts. Text
 * is read as an ISO date for as long as it fits. The rest is free-form: each number or word goes to
 * the time, the zone or the date, according to its neighbours and to what is still missing.
 * tests/programs/dates/ holds these rules, odd ones included, against a real Node.
 */
#include "date_text.h"

#include <glib.h>
#include <math.h>
#include <stdint.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

/* ---- Tokens ---- */

/* A mark that has a meaning is its own kind: ':', '.', '+', '-' or ')'. */
enum { END, NUMBER, SPACE, FILLER, MONTH, HALF_DAY, ZONE, TIME_MARK, OTHER_WORD };
enum { SIGNIFICANT_DIGITS = 9, NAME_LETTERS = 3, BYTE_ORDER_MARK = 0xfeff };

typedef struct {
    int kind;
    int value;     /* a number, a month from 1, or the hours that a word adds */
    size_t length; /* of a number or a word */
} token;

typedef struct {
    const char *text;
    size_t size, position;
    token next;
} reader;

static const struct {
    char name[NAME_LETTERS + 1];
    int kind, value;
} words[] = {
    {"t", TIME_MARK, 0}, {"z", ZONE, 0},      {"gmt", ZONE, 0},     {"utc", ZONE, 0},
    {"ut", ZONE, 0},     {"am", HALF_DAY, 0}, {"pm", HALF_DAY, 12}, {"jan", MONTH, 1},
    {"feb", MONTH, 2},   {"mar", MONTH, 3},   {"apr", MONTH, 4},    {"may", MONTH, 5},
    {"jun", MONTH, 6},   {"jul", MONTH, 7},   {"aug", MONTH, 8},    {"sep", MONTH, 9},
    {"oct", MONTH, 10},  {"nov", MONTH, 11},  {"dec", MONTH, 12},   {"edt", ZONE, -4},
    {"est", ZONE, -5},   {"cdt", ZONE, -5},   {"cst", ZONE, -6},    {"mdt", ZONE, -6},
    {"mst", ZONE, -7},   {"pdt", ZONE, -7},   {"pst", ZONE, -8},
};

/* A NUL ends the text as its end does. */
static uint8_t byte_here(const reader *in)
{
    return in->position < in->size ? (uint8_t)in->text[in->position] : 0;
}

/* The size in bytes of the space that is next, or 0. */
static size_t space_here(const reader *in)
{
    uint8_t byte = byte_here(in);
    if (byte < 0x80)
        return byte == ' ' || (byte >= '\t' && byte <= '\r');
    size_t end = in->position;
    UChar32 character;
    U8_NEXT_OR_FFFD(in->text, end, in->size, character);
    bool is_space = character == BYTE_ORDER_MARK || u_charType(character) == U_SPACE_SEPARATOR;
    return is_space ? end - in->position : 0;
}

static token scan_number(reader *in)
{
    token number = {NUMBER, 0, 0};
    for (int kept = 0; g_ascii_isdigit(byte_here(in)); in->position++, number.length++) {
        if (kept == SIGNIFICANT_DIGITS)
            continue;
        number.value = number.value * 10 + (byte_here(in) - '0');
        kept += number.value > 0;
    }
    return number;
}

/* Everything from "A" up is a letter. Only a month's name may go on past three of them. */
static token scan_word(reader *in)
{
    char name[NAME_LETTERS + 1] = "";
    size_t length = 0;
    for (; byte_here(in) >= 'A' && !space_here(in); in->position++, length++)
        if (length < NAME_LETTERS)
            name[length] = g_ascii_tolower((char)byte_here(in));
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (memcmp(name, words[i].name, sizeof name) == 0 &&
            (length <= NAME_LETTERS || words[i].kind == MONTH))
            return (token){words[i].kind, words[i].value, length};
    return (token){OTHER_WORD, 0, length};
}

static void skip_comment(reader *in)
{
    for (size_t depth = 1; depth > 0 && byte_here(in); in->position++) {
        depth += byte_here(in) == '(';
        depth -= byte_here(in) == ')';
    }
}

static token scan(reader *in)
{
    uint8_t byte = byte_here(in);
    if (byte == 0)
        return (token){.kind = END};
    if (g_ascii_isdigit(byte))
        return scan_number(in);
    size_t space = space_here(in);
    if (!space && byte >= 'A')
        return scan_word(in);
    in->position += space ? space : 1;
    if (byte == ':' || byte == '.' || byte == '+' || byte == '-' || byte == ')')
        return (token){.kind = byte};
    if (byte == '(')
        skip_comment(in);
    return (token){.kind = space ? SPACE : FILLER};
}

static token take(reader *in)
{
    token taken = in->next;
    in->next = scan(in);
    return taken;
}

static bool take_if(reader *in, int kind)
{
    if (in->next.kind != kind)
        return false;
    take(in);
    return true;
}

static bool take_digits(reader *in, size_t length, int least, int most, int *value)
{
    token next = in->next;
    if (next.kind != NUMBER || next.length != length || next.value < least || next.value > most)
        return false;
    *value = take(in).value;
    return true;
}

/* 1 or -1, or 0 for what is no sign. */
static int sign_of(token mark)
{
    return (mark.kind == '+') - (mark.kind == '-');
}

static bool is_z(token word)
{
    return word.kind == ZONE && word.length == 1;
}

/* Of the digits after a decimal point. */
static int milliseconds_of(token fraction)
{
    int64_t scaled = (int64_t)fraction.value * 1000;
    for (size_t i = 0; i < fraction.length && i < SIGNIFICANT_DIGITS; i++)
        scaled /= 10;
    return (int)scaled;
}

/* ---- What has been read ---- */

enum { HOUR, MINUTE, SECOND, MILLISECOND, TIME_FIELDS };
enum { DATE_FIELDS = 3 };

typedef struct {
    int date[DATE_FIELDS]; /* in the order written */
    int date_count, named_month;
    int time[TIME_FIELDS];
    int time_count;
    bool has_half_day;
    int half_day_hours;
    int zone_sign, zone_hours, zone_minutes; /* no sign: local time */
    bool zone_awaits_minutes;
    bool is_iso, has_number;
} fields;

static void set_zone(fields *read, int sign, int hours, int minutes)
{
    read->zone_sign = sign;
    read->zone_hours = hours;
    read->zone_minutes = minutes;
    read->zone_awaits_minutes = false;
}

/* ---- The ISO form ---- */

/* False if the text stops fitting. What did fit is kept. */
static bool read_iso_date(reader *in, fields *read)
{
    int sign = sign_of(in->next), year;
    if (sign)
        take(in);
    if (!take_digits(in, sign ? 6 : 4, 0, INT32_MAX, &year) || (sign < 0 && year == 0))
        return false;
    read->date[read->date_count++] = sign < 0 ? -year : year;
    read->has_number = true;
    for (; read->date_count < DATE_FIELDS && take_if(in, '-'); read->date_count++)
        if (!take_digits(in, 2, 1, read->date_count == 1 ? 12 : 31, &read->date[read->date_count]))
            return false;
    return true;
}

static bool read_iso_zone(reader *in, fields *read)
{
    if (in->next.kind == END)
        return true;
    token first = take(in);
    int sign = sign_of(first), hours = 0, minutes = 0;
    if (!sign) {
        set_zone(read, 1, 0, 0);
        return is_z(first);
    }
    if (take_digits(in, 4, 0, 2359, &hours)) {
        minutes = hours % 100;
        hours /= 100;
    } else if (!take_digits(in, 2, 0, 23, &hours) || !take_if(in, ':') ||
               !take_digits(in, 2, 0, 59, &minutes)) {
        return false;
    }
    set_zone(read, sign, hours, minutes);
    return minutes < 60;
}

/* After a "T", the text is ISO or it is no date. */
static bool read_iso_time(reader *in, fields *read)
{
    int *time = read->time;
    if (!take_digits(in, 2, 0, 24, &time[HOUR]) || !take_if(in, ':') ||
        !take_digits(in, 2, 0, 59, &time[MINUTE]))
        return false;
    if (take_if(in, ':')) {
        if (!take_digits(in, 2, 0, 59, &time[SECOND]))
            return false;
        if (take_if(in, '.')) {
            token fraction = take(in);
            if (fraction.kind != NUMBER || (time[HOUR] == 24 && fraction.value > 0))
                return false;
            time[MILLISECOND] = milliseconds_of(fraction);
        }
    }
    return read_iso_zone(in, read) && in->next.kind == END;
}

/* ---- Free-form text ---- */

static bool continues_time(const fields *read, int value)
{
    return read->time_count > HOUR && read->time_count < TIME_FIELDS &&
           value < (read->time_count == MILLISECOND ? 1000 : 60);
}

/* A number and a colon have been taken. */
static bool place_before_colon(reader *in, fields *read, int value)
{
    bool omits_minutes = take_if(in, ':');
    if (omits_minutes ? read->time_count > 0 : read->time_count == TIME_FIELDS)
        return false;
    read->time[read->time_count++] = value;
    if (omits_minutes)
        read->time_count++;
    else
        take_if(in, '.');
    return true;
}

static bool place_number(reader *in, fields *read, int value)
{
    read->has_number = true;
    if (take_if(in, ':'))
        return place_before_colon(in, read, value);
    bool has_point = take_if(in, '.'), is_time = continues_time(read, value);

    if (is_time && has_point) {
        read->time[read->time_count++] = value;
        token fraction = take(in);
        /* It fills the next field, whichever that is: "10:20.030" has 30 seconds. */
        if (read->time_count < TIME_FIELDS)
            read->time[read->time_count] = milliseconds_of(fraction);
        read->time_count = TIME_FIELDS;
        return fraction.kind == NUMBER;
    }
    if (read->zone_awaits_minutes && value < 60) {
        set_zone(read, read->zone_sign, read->zone_hours, value);
        return true;
    }
    if (is_time) {
        read->time[read->time_count] = value;
        read->time_count = TIME_FIELDS;
        token next = in->next;
        return next.kind == END || next.kind == SPACE || is_z(next) || sign_of(next);
    }
    if (read->date_count == DATE_FIELDS)
        return false;
    read->date[read->date_count++] = value;
    take_if(in, '-');
    return true;
}

static bool place_word(reader *in, fields *read, token word)
{
    if (word.kind == MONTH) {
        read->named_month = word.value;
        take_if(in, '-');
    } else if (word.kind == HALF_DAY && read->time_count > 0) {
        read->has_half_day = true;
        read->half_day_hours = word.value;
    } else if (word.kind == ZONE && read->has_number) {
        set_zone(read, word.value < 0 ? -1 : 1, ABS(word.value), 0);
    } else {
        /* Any word, such as a weekday, may lead, unless it touches the first number. */
        return !read->has_number && in->next.kind != NUMBER;
    }
    return true;
}

/* A sign starts an offset after a time, or after a name for UTC. */
static bool place_sign(reader *in, fields *read, int sign)
{
    bool is_utc =
        read->zone_sign && !read->zone_hours && !read->zone_minutes && !read->zone_awaits_minutes;
    if (!is_utc && read->time_count == 0)
        return !read->has_number;
    token digits = in->next.kind == NUMBER ? take(in) : (token){0};
    bool has_colon = in->next.kind == ':';
    if (has_colon || digits.length <= 2)
        set_zone(read, sign, digits.value, 0);
    else
        set_zone(read, sign, digits.value / 100, digits.value % 100);
    read->zone_awaits_minutes = has_colon;
    return has_colon || (digits.length >= 1 && digits.length <= 4);
}

static bool place(reader *in, fields *read, token item)
{
    switch (item.kind) {
    case NUMBER:
        return place_number(in, read, item.value);
    case MONTH:
    case HALF_DAY:
    case ZONE:
    case TIME_MARK:
    case OTHER_WORD:
        return place_word(in, read, item);
    case '+':
    case '-':
        return place_sign(in, read, sign_of(item));
    case ')':
        return !read->has_number;
    default:
        return true;
    }
}

static bool read_fields(reader *in, fields *read)
{
    read->is_iso = read_iso_date(in, read) && (in->next.kind == END || in->next.kind == TIME_MARK);
    if (read->is_iso && take_if(in, TIME_MARK))
        return read_iso_time(in, read);
    /* An ISO date alone is UTC; every other text without a zone is local. */
    if (read->is_iso)
        set_zone(read, 1, 0, 0);
    while (in->next.kind != END)
        if (!place(in, read, take(in)))
            return false;
    return read->date_count > 0;
}

/* ---- From fields to a time: each part is NaN if it is out of range ---- */

/* A day past the end of its month runs into the next. */
static double days_since_1970(int year, int month, int day)
{
    enum { DAYS_TO_1970 = 719468 };
    /* Years begin in March here, so that a leap day comes last. */
    double years = month > 2 ? year : year - 1;
    int days_to_month = (153 * ((month + 9) % 12) + 2) / 5;
    double leap_days = floor(years / 4) - floor(years / 100) + floor(years / 400);
    return years * 365 + leap_days + days_to_month + (day - 1) - DAYS_TO_1970;
}

static double days_of(const fields *read)
{
    /* What is missing counts as 1, which is why "Jan 5" is in 2001. */
    int first = read->date[0];
    int second = read->date_count > 1 ? read->date[1] : 1;
    int third = read->date_count > 2 ? read->date[2] : 1;
    bool year_leads = read->is_iso || first < 1 || first > 31;
    int year, month = read->named_month, day;
    if (month) {
        year = year_leads ? first : second;
        day = year_leads ? second : first;
    } else {
        year = year_leads ? first : third;
        month = year_leads ? second : first;
        day = year_leads ? third : second;
    }
    if (!read->is_iso && year >= 0 && year < 100)
        year += year < 50 ? 2000 : 1900;
    if (month < 1 || month > 12 || day < 1 || day > 31)
        return NAN;
    return days_since_1970(year, month, day);
}

static double time_of_day_ms(const fields *read)
{
    const int *time = read->time;
    if ((read->has_half_day && time[HOUR] > 12) || time[MINUTE] > 59 || time[SECOND] > 59 ||
        time[MILLISECOND] > 999)
        return NAN;
    int hour = read->has_half_day ? time[HOUR] % 12 + read->half_day_hours : time[HOUR];
    double total = ((hour * 60.0 + time[MINUTE]) * 60 + time[SECOND]) * 1000 + time[MILLISECOND];
    return total <= 24 * 3600e3 ? total : NAN;
}

static double zone_offset_ms(const fields *read)
{
    /* Node lets a huge offset wrap around. */
    uint32_t seconds = (uint32_t)read->zone_hours * 3600 + (uint32_t)read->zone_minutes * 60;
    return seconds <= INT32_MAX ? read->zone_sign * 1000.0 * seconds : NAN;
}

double date_text_parse(const char *utf8, size_t size, bool *is_local)
{
    const double day_ms = 24 * 3600e3, limit_ms = 1e8 * day_ms;
    reader in = {.text = utf8, .size = size};
    fields read = {0};
    take(&in);
    *is_local = false;
    if (!read_fields(&in, &read))
        return NAN;
    double time = days_of(&read) * day_ms + time_of_day_ms(&read) - zone_offset_ms(&read);
    *is_local = read.zone_sign == 0;
    /* A local time near the limit may yet come within it. */
    return fabs(time) <= limit_ms + (*is_local ? day_ms : 0) ? time : NAN;
}
