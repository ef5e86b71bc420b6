/*
 * Gives ICU, and so Date and Intl, the system's time-zone rules if they are newer than its own.
 *
 * ICU keeps them in the bundle "zoneinfo64": the sorted list Names, the lists Regions and Zones in
 * the same order, and the table Rules. An item of Zones is a table, or the index of another item.
 * Two stand-ins hand over other lists, and a zone's file is read when that zone is asked for.
 */
#include "icu_bundle.h"
#include "unofficial.h"
#include "zone_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ICU_ZONES "zoneinfo64"
/* With a zone's index, this names its yearly rule. ICU allows few signs in a key. */
#define RULE_MARK '?'

enum { HOUR_S = 3600, DAY_S = 24 * HOUR_S, NAME_SIZE = 64, NONE = -1 };
/* No zone has had 400. */
enum { MOST_PERIODS = 2000 };

typedef struct {
    const char *name;
    int32_t icu_index; /* NONE for a zone that is newer than ICU */
    bool is_prepared;
    UResourceBundle *rules; /* NULL where ICU's serve */
} zone;

static struct {
    char *folder;
    GStringChunk *names;
    GArray *zones;
    UResourceBundle *icu_names, *icu_zones;
    UResourceBundle *lists; /* NULL if ICU's rules are the newer */
    GMutex lock;            /* for preparing a zone */
} known;

static zone *zone_at(unsigned index)
{
    return &g_array_index(known.zones, zone, index);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(((const zone *)a)->name, ((const zone *)b)->name);
}

static int32_t find_zone(const char *name, size_t among)
{
    const zone *found =
        bsearch(&(zone){.name = name}, zone_at(0), among, sizeof(zone), compare_names);
    return found ? (int32_t)(found - zone_at(0)) : NONE;
}

static const char *text_at(const UResourceBundle *list, int32_t index, char text[NAME_SIZE])
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = NAME_SIZE - 1;
    const char *found = ures_getUTF8StringByIndex(list, index, text, &length, true, &status);
    return U_SUCCESS(status) ? found : "";
}

/* ---- The lists ---- */

static void add_zone(const char *name, int32_t icu_index)
{
    zone added = {.name = g_string_chunk_insert(known.names, name), .icu_index = icu_index};
    g_array_append_val(known.zones, added);
}

/* The summary has a line "Z name ..." for each zone. */
static void list_zones(const char *summary)
{
    known.names = g_string_chunk_new(BUFSIZ);
    known.zones = g_array_new(FALSE, FALSE, sizeof(zone));
    char name[NAME_SIZE];
    int32_t icu_count = ures_getSize(known.icu_names);
    for (int32_t i = 0; i < icu_count; i++)
        add_zone(text_at(known.icu_names, i, name), i);
    for (const char *at = summary; (at = strstr(at, "\nZ "));) {
        at += strlen("\nZ ");
        (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(at, " \n"), at);
        if (find_zone(name, icu_count) == NONE)
            add_zone(name, NONE);
    }
    g_array_sort(known.zones, compare_names);
}

static UResourceBundle *make_lists(const UResourceBundle *icu_regions)
{
    size_t count = known.zones->len;
    bundle_value *names = g_new(bundle_value, 3 * count);
    bundle_value *regions = names + count, *indices = regions + count;
    bundle_draft *draft = bundle_begin();
    for (size_t i = 0; i < count; i++) {
        char region[NAME_SIZE];
        int32_t icu_index = zone_at(i)->icu_index;
        names[i] = bundle_ascii(draft, zone_at(i)->name);
        regions[i] = bundle_ascii(
            draft, icu_index == NONE ? "001" : text_at(icu_regions, icu_index, region));
        indices[i] = bundle_integer((int32_t)i);
    }
    bundle_field fields[] = {{"Names", bundle_list(draft, names, count)},
                             {"Regions", bundle_list(draft, regions, count)},
                             {"Zones", bundle_list(draft, indices, count)}};
    g_free(names);
    return bundle_finish(draft, bundle_table(draft, fields, G_N_ELEMENTS(fields)));
}

static void compare_versions(const UResourceBundle *icu)
{
    const char *folder = getenv("TZDIR");
    known.folder = g_strdup(folder && *folder ? folder : "/usr/share/zoneinfo");
    g_autofree char *path = g_build_filename(known.folder, "tzdata.zi", NULL), *summary = NULL;
    char icu_version[NAME_SIZE] = "# version ";
    size_t prefix = strlen(icu_version);
    int32_t length = NAME_SIZE - (int32_t)prefix - 1;
    UErrorCode status = U_ZERO_ERROR;
    ures_getUTF8StringByKey(icu, "TZVersion", icu_version + prefix, &length, true, &status);
    if (U_FAILURE(status) || !g_file_get_contents(path, &summary, NULL, NULL) ||
        strncmp(summary, icu_version, prefix) != 0 || !g_ascii_isdigit(summary[prefix]) ||
        strncmp(summary, icu_version, prefix + length) <= 0)
        return;
    known.icu_names = ORIGINAL(icu_field)(icu, "Names", NULL, &status);
    known.icu_zones = ORIGINAL(icu_field)(icu, "Zones", NULL, &status);
    UResourceBundle *regions = ORIGINAL(icu_field)(icu, "Regions", NULL, &status);
    if (U_SUCCESS(status)) {
        list_zones(summary);
        known.lists = make_lists(regions);
    }
    ures_close(regions);
}

/* ---- One zone ---- */

/* Writes ICU's five numbers. Its times lie within a day, so "Thursday at 26:00" is a Friday. */
static bool write_change(int32_t *out, yearly_change change)
{
    int shift = change.time_s < 0 ? (change.time_s + 1) / DAY_S - 1 : (change.time_s - 1) / DAY_S;
    bool is_last = change.nth == 5;
    int length = g_date_get_days_in_month(change.month, 2000);
    int day = (is_last ? length : change.nth * 7 - 6) + shift;
    int weekday = (change.weekday + shift + 14) % 7 + UCAL_SUNDAY;
    /* A negative weekday is the first on or after the day, or before it if that is negative. */
    int32_t numbers[] = {change.month - 1, is_last ? -day : day, -weekday,
                         change.time_s - shift * DAY_S, 0};
    memcpy(out, numbers, sizeof numbers);
    return day >= 1 && day <= length;
}

static UResourceBundle *make_rules(const zone_file *file, int32_t index)
{
    int32_t rule[11] = {[10] = file->summer_offset_s - file->winter_offset_s};
    if (file->periods->len > MOST_PERIODS ||
        (file->final_year &&
         !(write_change(rule, file->to_summer) && write_change(rule + 5, file->to_winter))))
        return NULL;

    size_t count = file->periods->len, type_count = 0;
    int32_t types[UINT8_MAX + 1][2], starts[2 * MOST_PERIODS];
    uint8_t kinds[MOST_PERIODS];
    for (size_t i = 0; i < count; i++) {
        zone_period period = g_array_index(file->periods, zone_period, i);
        /* The files do not say how much is saved, and programs see only whether any is. */
        int32_t saved_s = period.is_summer ? HOUR_S : 0;
        int32_t type[2] = {period.offset_s - saved_s, saved_s};
        size_t kind = 0;
        while (kind < type_count && memcmp(types[kind], type, sizeof type) != 0)
            kind++;
        if (kind > UINT8_MAX)
            return NULL;
        memcpy(types[kind], type, sizeof type);
        type_count = MAX(type_count, kind + 1);
        kinds[i] = (uint8_t)kind;
        starts[2 * i] = (int32_t)(period.start_s >> 32);
        starts[2 * i + 1] = (int32_t)period.start_s;
    }

    bundle_draft *draft = bundle_begin();
    g_autofree char *rule_name = g_strdup_printf("%c%d", RULE_MARK, index);
    enum { YEARLY_FIELDS = 3 };
    bundle_field fields[] = {{"finalRaw", bundle_integer(file->winter_offset_s)},
                             {"finalRule", bundle_ascii(draft, rule_name)},
                             {"finalYear", bundle_integer(file->final_year)},
                             {"transPre32", bundle_integers(draft, starts + 2, 2 * (count - 1))},
                             {"typeMap", bundle_bytes(draft, kinds + 1, count - 1)},
                             {"typeOffsets", bundle_integers(draft, *types, 2 * type_count)}};
    size_t first = file->final_year ? 0 : YEARLY_FIELDS;
    bundle_field parts[] = {
        {"rule", bundle_integers(draft, rule, G_N_ELEMENTS(rule))},
        {"zone", bundle_table(draft, fields + first, G_N_ELEMENTS(fields) - first)}};
    return bundle_finish(draft, bundle_table(draft, parts, G_N_ELEMENTS(parts)));
}

static bool read_zone(zone_file *file, int32_t index)
{
    g_autofree char *path = g_build_filename(known.folder, zone_at(index)->name, NULL);
    return zone_file_read(file, path);
}

/* The zone of which ICU takes this for another name, or NONE. */
static int32_t link_of(int32_t index)
{
    UErrorCode status = U_ZERO_ERROR;
    UResourceBundle *item =
        ORIGINAL(icu_item)(known.icu_zones, zone_at(index)->icu_index, NULL, &status);
    int32_t target = ures_getInt(item, &status);
    ures_close(item);
    char name[NAME_SIZE];
    return U_FAILURE(status) ? NONE
                             : find_zone(text_at(known.icu_names, target, name), known.zones->len);
}

/* Systems differ in whether such zones are one, so ICU's choice is kept. */
static bool agree_since_1970(const GArray *one, const GArray *other)
{
    for (unsigned back = 1;; back++) {
        zone_period a = g_array_index(one, zone_period, one->len - back);
        zone_period b = g_array_index(other, zone_period, other->len - back);
        if (a.offset_s != b.offset_s || MAX(a.start_s, 0) != MAX(b.start_s, 0))
            return false;
        if (a.start_s <= 0)
            return true;
    }
}

static UResourceBundle *rules_of(int32_t index)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&known.lock);
    (void)held;
    zone *wanted = zone_at(index);
    if (wanted->is_prepared)
        return wanted->rules;
    wanted->is_prepared = true;
    g_auto(zone_file) file = {0}, linked = {0};
    int32_t link = link_of(index);
    if (read_zone(&file, index) && !(link != NONE && read_zone(&linked, link) &&
                                     agree_since_1970(file.periods, linked.periods)))
        wanted->rules = make_rules(&file, index);
    return wanted->rules;
}

/* ---- The stand-ins ---- */

static bool is_bundle(const UResourceBundle *bundle, const char *name)
{
    UErrorCode status = U_ZERO_ERROR;
    return g_strcmp0(ures_getLocaleByType(bundle, ULOC_ACTUAL_LOCALE, &status), name) == 0;
}

static bool is_list_name(const char *key)
{
    return g_ascii_isupper(*key) &&
           (g_str_equal(key, "Names") || g_str_equal(key, "Regions") || g_str_equal(key, "Zones"));
}

UResourceBundle *icu_field(const UResourceBundle *table, const char *key, UResourceBundle *result,
                           UErrorCode *status)
{
    static gsize is_compared;
    if (key && is_list_name(key) && is_bundle(table, ICU_ZONES)) {
        if (g_once_init_enter(&is_compared)) {
            compare_versions(table);
            g_once_init_leave(&is_compared, true);
        }
        table = known.lists ? known.lists : table;
    } else if (key && *key == RULE_MARK && is_bundle(table, ICU_ZONES)) {
        table = rules_of((int32_t)strtol(key + 1, NULL, 10));
        key = "rule";
    }
    return ORIGINAL(icu_field)(table, key, result, status);
}

UResourceBundle *icu_item(const UResourceBundle *list, int32_t index, UResourceBundle *result,
                          UErrorCode *status)
{
    if (g_strcmp0(ures_getKey(list), "Zones") != 0 || !is_bundle(list, "root") || !known.lists ||
        (unsigned)index >= known.zones->len)
        return ORIGINAL(icu_item)(list, index, result, status);
    const UResourceBundle *rules = rules_of(index);
    if (rules)
        return ORIGINAL(icu_field)(rules, "zone", result, status);
    /* Each item of our list is its own index, which is how a link is given. */
    int32_t link = link_of(index);
    return link == NONE
               ? ORIGINAL(icu_item)(known.icu_zones, zone_at(index)->icu_index, result, status)
               : ORIGINAL(icu_item)(list, link, result, status);
}
