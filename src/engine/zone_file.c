#include "zone_file.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { HOUR_S = 3600, DAY_S = 24 * HOUR_S, MOST_HOURS = 167 };

static zone_period *last_period(const zone_file *self)
{
    return &g_array_index(self->periods, zone_period, self->periods->len - 1);
}

static void add_period(zone_file *self, zone_period next)
{
    const zone_period *last = self->periods->len ? last_period(self) : NULL;
    if (!last || (next.start_s > last->start_s &&
                  (next.offset_s != last->offset_s || next.is_summer != last->is_summer)))
        g_array_append_val(self->periods, next);
}

/* ---- The yearly rule, as in "<-02>2<-01>,M3.5.0/-1,M10.5.0" ---- */

static bool skip(const char **at, char wanted)
{
    bool is_there = **at == wanted;
    *at += is_there;
    return is_there;
}

static void skip_name(const char **at)
{
    if (skip(at, '<'))
        *at += strcspn(*at, ">");
    while (g_ascii_isalpha(**at))
        ++*at;
    skip(at, '>');
}

/* No number of a rule is larger than its hours. */
static int read_number(const char **at)
{
    char *end;
    long number = strtol(*at, &end, 10);
    *at = end;
    return (int)CLAMP(number, 0, MOST_HOURS);
}

static int32_t read_time(const char **at)
{
    int sign = skip(at, '-') ? -1 : 1;
    int32_t time_s = read_number(at) * HOUR_S;
    for (int unit_s = 60; unit_s && skip(at, ':'); unit_s /= 60)
        time_s += read_number(at) * unit_s;
    return sign * time_s;
}

static bool read_change(const char **at, yearly_change *change)
{
    change->month = skip(at, ',') && skip(at, 'M') ? read_number(at) : 0;
    change->nth = skip(at, '.') ? read_number(at) : 0;
    change->weekday = skip(at, '.') ? read_number(at) : 7;
    change->time_s = skip(at, '/') ? read_time(at) : 2 * HOUR_S;
    return g_date_valid_month(change->month) && change->nth >= 1 && change->nth <= 5 &&
           change->weekday < 7;
}

static int64_t local_time_of(yearly_change change, int year)
{
    struct tm first = {.tm_year = year - 1900, .tm_mon = change.month - 1, .tm_mday = 1};
    int64_t month_start_s = timegm(&first);
    int days = (change.weekday - first.tm_wday + 7) % 7 + (change.nth - 1) * 7;
    if (days >= g_date_get_days_in_month(change.month, year))
        days -= 7;
    return month_start_s + (int64_t)days * DAY_S + change.time_s;
}

/* The list may end in the middle of a year. */
static bool finish_last_year(zone_file *self)
{
    time_t last_s = last_period(self)->start_s;
    struct tm last;
    if (!gmtime_r(&last_s, &last) || last.tm_year < 0 || last.tm_year > G_MAXINT16)
        return false;
    int year = last.tm_year + 1900;
    zone_period summer = {local_time_of(self->to_summer, year) - self->winter_offset_s,
                          self->summer_offset_s, true};
    zone_period winter = {local_time_of(self->to_winter, year) - self->summer_offset_s,
                          self->winter_offset_s, false};
    add_period(self, summer.start_s < winter.start_s ? summer : winter);
    add_period(self, summer.start_s < winter.start_s ? winter : summer);
    self->final_year = year + 1;
    return true;
}

static bool read_rule(zone_file *self, const char *at)
{
    if (!strchr(at, ','))
        return true;
    skip_name(&at);
    int32_t usual_s = -read_time(&at);
    skip_name(&at);
    int32_t other_s = *at == ',' ? usual_s + HOUR_S : -read_time(&at);
    bool is_usual_winter = usual_s < other_s;
    self->winter_offset_s = MIN(usual_s, other_s);
    self->summer_offset_s = MAX(usual_s, other_s);
    return read_change(&at, is_usual_winter ? &self->to_summer : &self->to_winter) &&
           read_change(&at, is_usual_winter ? &self->to_winter : &self->to_summer) &&
           finish_last_year(self);
}

/* ---- The list of changes ---- */

typedef struct {
    char magic[4], version, unused[15];
    uint32_t utc_flags, standard_flags, leaps, changes, types, letters;
} block_header;

enum { TYPE_SIZE = 6 };

static int64_t read_signed(const uint8_t *bytes, size_t size)
{
    uint64_t value = bytes[0] & 0x80 ? UINT64_MAX : 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return (int64_t)value;
}

/* The size of the block with its header, or 0 if it is none. */
static size_t measure_block(const char *bytes, size_t size, uint64_t time_size, block_header *head)
{
    if (size < sizeof *head || !g_str_has_prefix(bytes, "TZif"))
        return 0;
    memcpy(head, bytes, sizeof *head);
    head->changes = g_ntohl(head->changes);
    head->types = g_ntohl(head->types);
    uint64_t whole = sizeof *head + head->changes * (time_size + 1) +
                     (uint64_t)head->types * TYPE_SIZE + g_ntohl(head->letters) +
                     g_ntohl(head->leaps) * (time_size + 4) + g_ntohl(head->standard_flags) +
                     g_ntohl(head->utc_flags);
    return whole <= size ? whole : 0;
}

static bool read_periods(zone_file *self, const block_header *head, const uint8_t *times)
{
    const uint8_t *kinds = times + head->changes * sizeof(int64_t), *types = kinds + head->changes;
    for (size_t i = 0; i <= head->changes; i++) {
        size_t kind = i ? kinds[i - 1] : 0;
        if (kind >= head->types)
            return false;
        const uint8_t *type = types + kind * TYPE_SIZE;
        int64_t start_s = i ? read_signed(times + (i - 1) * 8, 8) : INT64_MIN;
        int64_t offset_s = read_signed(type, 4);
        if (llabs(offset_s) >= DAY_S)
            return false;
        add_period(self, (zone_period){start_s, (int32_t)offset_s, type[4] != 0});
    }
    return true;
}

/* The files mark Ireland's winter and Morocco's Ramadan as the exception, with clocks put back. */
static void mark_later_clocks_as_summer(GArray *periods)
{
    zone_period *all = &g_array_index(periods, zone_period, 0);
    bool was_put_back = false;
    for (unsigned i = 1; i < periods->len; i++) {
        bool is_last = i + 1 == periods->len;
        bool is_put_back =
            all[i].is_summer && all[i].offset_s < all[i - 1].offset_s &&
            (is_last || (!all[i + 1].is_summer && all[i + 1].offset_s == all[i - 1].offset_s));
        all[i].is_summer = (was_put_back && !is_last) || (all[i].is_summer && !is_put_back);
        was_put_back = is_put_back;
    }
}

bool zone_file_read(zone_file *self, const char *path)
{
    *self = (zone_file){.periods = g_array_new(FALSE, FALSE, sizeof(zone_period))};
    g_autofree char *bytes = NULL;
    gsize size;
    if (!g_file_get_contents(path, &bytes, &size, NULL))
        return false;
    /* A block with 32-bit times comes first, for old readers. */
    block_header head;
    size_t start = measure_block(bytes, size, sizeof(int32_t), &head);
    size_t length = measure_block(bytes + start, size - start, sizeof(int64_t), &head);
    if (!start || !length || !read_periods(self, &head, (uint8_t *)bytes + start + sizeof head))
        return false;
    mark_later_clocks_as_summer(self->periods);
    const char *rule = bytes + start + length;
    return skip(&rule, '\n') && read_rule(self, rule);
}

void zone_file_clear(zone_file *self)
{
    g_clear_pointer(&self->periods, g_array_unref);
}
