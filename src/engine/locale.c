/* Where the engine's Intl would differ from Node's by default. */
#include "internals.h"

#include <stdint.h>
#include <string.h>
#include <unicode/udat.h>
#include <unicode/uloc.h>
#include <unicode/ustring.h>

/* The engine asks the C library, whose locale rondo leaves alone. ICU reads the environment. */
void locale_follow_environment(void)
{
    const char *name = uloc_getDefault();
    /* The engine assumes en-US, which also serves for ICU's two names of the C locale. */
    if (g_str_has_prefix(name, "en_US") || strcmp(name, "c") == 0 ||
        unofficial_missing(FEATURE_LOCALE))
        return;
    char tag[ULOC_FULLNAME_CAPACITY];
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = uloc_toLanguageTag(name, tag, sizeof tag, false, &status);
    if (U_FAILURE(status))
        return;
    static wtf_string *language;
    language = wtf_latin1((wtf_span){tag, length}).string;
    wtf_prefer_languages(&(wtf_string_vector){&language, 1, 1});
}

#if U_ICU_VERSION_MAJOR_NUM == 72
/* This version alone writes Canadian dates as M/d/y. Programs ask for en-CA to get y-MM-dd. */
static void mend_canadian_pattern(UDateFormat *format, bool needs_full_year)
{
    enum { MAX_PATTERN = 128, MAX_GROWTH = 4 };
    UChar pattern[MAX_PATTERN], mended[MAX_PATTERN + MAX_GROWTH] = {0};
    UErrorCode status = U_ZERO_ERROR;
    udat_toPattern(format, false, pattern, MAX_PATTERN, &status);
    const UChar *slash = status == U_ZERO_ERROR ? u_strstr(pattern, u"M/") : NULL;
    if (!slash)
        return;
    const UChar *day = slash + 2, *after_day = day + u_strspn(day, u"d");
    const UChar *year = after_day + (*after_day == '/');
    int32_t year_length = u_strspn(year, u"y");

    u_strncat(mended, pattern, u_strcspn(pattern, u"M"));
    u_strncat(mended, year, needs_full_year ? MIN(year_length, 1) : year_length);
    u_strcat(mended, year_length ? u"-MM" : u"MM");
    u_strcat(mended, after_day > day ? u"-dd" : u"");
    u_strcat(mended, year + year_length);
    udat_applyPattern(format, false, mended, -1);
}

UDateFormat *icu_open_date_format(UDateFormatStyle time_style, UDateFormatStyle date_style,
                                  const char *locale, const UChar *zone, int32_t zone_length,
                                  const UChar *pattern, int32_t pattern_length, UErrorCode *status)
{
    UDateFormat *format = ORIGINAL(icu_open_date_format)(
        time_style, date_style, locale, zone, zone_length, pattern, pattern_length, status);
    if (U_SUCCESS(*status) && locale && g_str_has_prefix(locale, "en-CA"))
        mend_canadian_pattern(format, date_style == UDAT_SHORT);
    return format;
}
#endif
