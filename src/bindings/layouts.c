/* For lib/internal/locale_layouts.js. */
#include "runtime/binding.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SAMPLE_LENGTH = 512 };

static js_value with_digits(js_args args)
{
    js_text sample = js_text_of(js_arg(args, 0));
    int64_t rest = js_to_int64(js_arg(args, 1));
    if (sample.length > MAX_SAMPLE_LENGTH)
        return js_undefined();
    union {
        uint16_t wide[MAX_SAMPLE_LENGTH];
        char narrow[MAX_SAMPLE_LENGTH];
    } text;
    memcpy(&text, sample.chars, sample.length << sample.wide);
    for (size_t i = sample.length; rest > 0 && i-- > 0;) {
        int unit = sample.wide ? text.wide[i] : text.narrow[i];
        if (unit < '0' || unit > '9')
            continue;
        char digit = (char)('0' + rest % 10);
        rest /= 10;
        if (sample.wide)
            text.wide[i] = (uint16_t)digit;
        else
            text.narrow[i] = digit;
    }
    if (rest != 0)
        return js_undefined();
    return sample.wide ? js_string_from_utf16(text.wide, sample.length)
                       : js_string_from_latin1(text.narrow, sample.length);
}

static js_value zone_span(js_args args)
{
    char *zone = js_to_c_string(js_arg(args, 0), NULL);
    if (!zone)
        return NULL;
    js_zone_span span = js_zone_span_at(zone, js_to_number(js_arg(args, 1)));
    free(zone);
    js_value items[] = {js_number(span.from_ms), js_number(span.until_ms),
                        js_number(span.offset_ms)};
    return js_array(items, G_N_ELEMENTS(items));
}

static const binding_function functions[] = {
    {"withDigits", with_digits},
    {"zoneSpan", zone_span},
    {0},
};

BINDING("layouts", functions, NULL);
