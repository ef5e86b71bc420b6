/* Stand-ins that make Date read text, and follow TZ, as it does in Node. */
#include "date_text.h"
#include "internals.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unicode/ucal.h>
#include <unicode/ustring.h>

/* ---- Text ---- */

/* The engine tries one parser and then the other. */
double wtf_parse_iso_date(wtf_span text, bool *is_local)
{
    return date_text_parse(text.chars, text.length, is_local);
}

double wtf_parse_other_date(wtf_span text, const bool *is_local)
{
    (void)text, (void)is_local;
    return NAN;
}

/* ---- The zone that TZ names ---- */

enum { ZONE_NAME_SIZE = 128 };

static int standard_offset_s(const UChar *zone, int32_t length)
{
    UErrorCode status = U_ZERO_ERROR;
    UCalendar *calendar = ucal_open(zone, length, "", UCAL_GREGORIAN, &status);
    if (U_FAILURE(status))
        return 0;
    int offset_ms = ucal_get(calendar, UCAL_ZONE_OFFSET, &status);
    ucal_close(calendar);
    return offset_ms / 1000;
}

/* An abbreviation can stand for several zones, so it counts only if the C library agrees. */
static bool names_zone(const UChar *zone, int32_t length, int offset_s)
{
    UChar canonical[ZONE_NAME_SIZE];
    UBool is_listed = false;
    UErrorCode status = U_ZERO_ERROR;
    ucal_getCanonicalTimeZoneID(zone, length, canonical, ZONE_NAME_SIZE, &is_listed, &status);
    bool is_abbreviation = length == 3 || length == 4;
    return is_listed && (!is_abbreviation || standard_offset_s(zone, length) == offset_s);
}

/*
 * For a TZ such as "JST-9" or a path, ICU makes a zone with the C library's offset, which Node
 * uses. The engine takes only that zone's name, so it is given one that says the offset.
 */
int32_t icu_host_zone(UChar *result, int32_t capacity, UErrorCode *status)
{
    int32_t length = ORIGINAL(icu_host_zone)(result, capacity, status);
    /* ICU has just called tzset. */
    int offset_s = (int)-timezone;
    if (U_FAILURE(*status) || length == 0 || names_zone(result, length, offset_s))
        return length;

    char name[ZONE_NAME_SIZE];
    int hours = offset_s / 3600, minutes = abs(offset_s) / 60;
    /* Intl accepts these names back, as programs expect. Their sign is POSIX's. */
    if (offset_s % 3600 == 0 && hours >= -12 && hours <= 14)
        snprintf(name, sizeof name, "Etc/GMT%+d", -hours);
    else
        snprintf(name, sizeof name, "GMT%c%02d:%02d", offset_s < 0 ? '-' : '+', minutes / 60,
                 minutes % 60);
    u_strFromUTF8(result, capacity, &length, name, -1, status);
    return length;
}

/* ---- When a zone's offset changes ---- */

/* Another ICU may have other rules. */
static bool shares_icu_with_engine(void)
{
    static _Thread_local bool is_checked, shares;
    if (!is_checked)
        shares = unofficial_is_called(FEATURE_HOST_ZONE);
    is_checked = true;
    return shares;
}

js_zone_span js_zone_span_at(const char *zone, double time_ms)
{
    static const js_zone_span unknown = {-INFINITY, INFINITY, NAN};
    if (!shares_icu_with_engine())
        return unknown;
    UChar name[ZONE_NAME_SIZE], canonical[ZONE_NAME_SIZE];
    int32_t length = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(name, ZONE_NAME_SIZE, &length, zone, -1, &status);
    /* This fails for a name that the calendar would take for GMT. */
    ucal_getCanonicalTimeZoneID(name, length, canonical, ZONE_NAME_SIZE, NULL, &status);
    UCalendar *calendar = ucal_open(name, length, "", UCAL_GREGORIAN, &status);
    if (U_FAILURE(status))
        return unknown;

    js_zone_span span = unknown;
    ucal_setMillis(calendar, time_ms, &status);
    span.offset_ms = ucal_get(calendar, UCAL_ZONE_OFFSET, &status) +
                     ucal_get(calendar, UCAL_DST_OFFSET, &status);
    UDate change;
    if (ucal_getTimeZoneTransitionDate(calendar, UCAL_TZ_TRANSITION_PREVIOUS_INCLUSIVE, &change,
                                       &status))
        span.from_ms = change;
    if (ucal_getTimeZoneTransitionDate(calendar, UCAL_TZ_TRANSITION_NEXT, &change, &status))
        span.until_ms = change;
    ucal_close(calendar);
    return U_SUCCESS(status) ? span : unknown;
}

/* ---- Dates that outlive a change of zone ---- */

/*
 * A Date keeps its local fields in a counted record, which compiled code reads directly and which
 * the engine never renews. So each record is noted, and held, when it is filled.
 */
typedef struct {
    uint32_t references;
    double filled_for_ms;
    char fields[];
} date_record;

typedef struct date_cell {
    uint64_t header, properties;
    double time_ms;
    date_record *record;
} date_cell;

/* rondo's hold counts for more than all others can, so the count also says that it is noted. */
enum { NOTED = 1 << 30, FIRST_SWEEP = 1024 };

/* Of the main thread alone, as no other hears of a change. */
static GPtrArray *records;
static unsigned next_sweep = FIRST_SWEEP;

static void free_unused_records(void)
{
    int kept = 0;
    for (unsigned i = 0; i < records->len; i++) {
        date_record *record = records->pdata[i];
        if (record->references == NOTED)
            wtf_free(record);
        else
            records->pdata[kept++] = record;
    }
    g_ptr_array_set_size(records, kept);
    next_sweep = records->len * 2 + FIRST_SWEEP;
}

static void note_record(date_record *record)
{
    if (record->references >= NOTED)
        return;
    if (!records)
        records = g_ptr_array_new();
    record->references += NOTED;
    g_ptr_array_add(records, record);
    if (records->len >= next_sweep)
        free_unused_records();
}

const void *jsc_fill_local_fields(const date_cell *date, void *cache)
{
    const void *fields = ORIGINAL(jsc_fill_local_fields)(date, cache);
    /* The result proves the layout. */
    if (engine.is_first && (uintptr_t)fields == (uintptr_t)date->record + sizeof(date_record) &&
        date->record->filled_for_ms == date->time_ms)
        note_record(date->record);
    return fields;
}

void dates_forget_local_fields(void)
{
    for (unsigned i = 0; engine.is_first && records && i < records->len; i++)
        ((date_record *)records->pdata[i])->filled_for_ms = NAN;
}
