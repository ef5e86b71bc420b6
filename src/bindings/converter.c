/* ICU's converters, for TextDecoder. One keeps a character that a chunk's end cuts in two. */
#include "runtime/binding.h"

#include <stdlib.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

/* What a converter can hold back from earlier chunks is well under MAX_HELD_BYTES. */
enum { MAX_HELD_BYTES = 32, MAX_UNITS_PER_BYTE = 2, CONVERTER_SIZE = 512 };

static void close_converter(void *converter)
{
    ucnv_close(converter);
}

static const js_box_class converter_class = {"Converter", close_converter, CONVERTER_SIZE};

/* ICU's own substitute is U+001A in some encodings. */
static void write_replacement(const void *context, UConverterToUnicodeArgs *conversion,
                              const char *bytes, int32_t size, UConverterCallbackReason reason,
                              UErrorCode *status)
{
    (void)context, (void)bytes, (void)size;
    if (reason > UCNV_IRREGULAR)
        return;
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(conversion, (const UChar[]){0xfffd}, 1, 0, status);
}

static js_value open_converter(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(name, &status);
    free(name);
    bool fatal = js_is_true(js_arg(args, 1));
    ucnv_setToUCallBack(converter, fatal ? UCNV_TO_U_CALLBACK_STOP : write_replacement, NULL, NULL,
                        NULL, &status);
    if (U_SUCCESS(status))
        return js_box(&converter_class, converter);
    ucnv_close(converter);
    return status == U_MEMORY_ALLOCATION_ERROR ? js_throw_out_of_memory() : js_undefined();
}

static js_value decode(js_args args)
{
    UConverter *converter = js_unbox(js_arg(args, 0), &converter_class);
    js_bytes bytes = js_bytes_of(js_arg(args, 1));
    size_t capacity = (bytes.size + MAX_HELD_BYTES) * MAX_UNITS_PER_BYTE;
    if (!converter)
        return js_undefined();
    if (capacity > INT32_MAX / sizeof(UChar))
        return js_throw_error("RangeError", "Cannot decode %zu bytes at once", bytes.size);
    UChar *units = malloc(capacity * sizeof *units);
    if (!units)
        return js_throw_out_of_memory();

    UChar *end = units;
    const char *source = (const char *)bytes.data;
    UErrorCode status = U_ZERO_ERROR;
    UBool flush = (UBool)js_is_true(js_arg(args, 2));
    ucnv_toUnicode(converter, &end, units + capacity, &source, source + bytes.size, NULL, flush,
                   &status);
    js_value text = js_undefined();
    if (U_SUCCESS(status))
        text = js_string_from_utf16(units, end - units);
    else
        ucnv_resetToUnicode(converter);
    free(units);
    return text;
}

static const binding_function functions[] = {{"open", open_converter}, {"decode", decode}, {0}};

BINDING("converter", functions, NULL);
