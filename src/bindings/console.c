/* What the console must know of a terminal, without loading process or a stream. */
#include "runtime/binding.h"

#include <stdlib.h>
#include <unicode/uchar.h>
#include <unistd.h>

enum { SOFT_HYPHEN = 0xAD };

static js_value may_show_colors(js_args args)
{
    return js_boolean(getenv("FORCE_COLOR") || isatty(js_to_int(js_arg(args, 0))));
}

static js_value column_count(js_args args)
{
    UChar32 point = js_to_int(js_arg(args, 0));
    const uint32_t invisible = U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ME_MASK | U_GC_MN_MASK;
    int width = u_getIntPropertyValue(point, UCHAR_EAST_ASIAN_WIDTH);
    if (width == U_EA_FULLWIDTH || width == U_EA_WIDE ||
        u_hasBinaryProperty(point, UCHAR_EMOJI_PRESENTATION))
        return js_int(2);
    return js_int(point == SOFT_HYPHEN || !(U_GET_GC_MASK(point) & invisible));
}

static const binding_function functions[] = {
    {"mayShowColors", may_show_colors},
    {"columnCount", column_count},
    {0},
};

BINDING("console", functions, NULL);
