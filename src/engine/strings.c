/* Strings to and from bytes. The engine's own UTF-8 calls stop at a NUL and drop bad input. */
#include "internals.h"
#include "lent_strings.h"

#include <stdlib.h>
#include <string.h>
#include <unicode/ustring.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

enum { REPLACEMENT = 0xfffd, SMALL_STRING = 256, SMALLEST_TAKEN = 64 << 10 };

#define HIGH_BITS UINT64_C(0x8080808080808080)

/* ASCII needs no decoding, and keeps the engine's one-byte form. */
static size_t ascii_prefix(const char *bytes, size_t size)
{
    size_t i = 0;
    for (uint64_t word; i + sizeof word <= size; i += sizeof word) {
        memcpy(&word, bytes + i, sizeof word);
        if (word & HIGH_BITS)
            break;
    }
    while (i < size && !(bytes[i] & 0x80))
        i++;
    return i;
}

static js_value too_long(void)
{
    return js_throw_error("RangeError", "Cannot create a string longer than %#x characters",
                          INT32_MAX);
}

static js_value make_string(const void *chars, size_t length, bool wide)
{
    if (length > INT32_MAX)
        return too_long();
    if (length > 0)
        return internals_make_string(chars, length, wide);
    return JSValueMakeString(engine.context, NULL);
}

js_value js_string_from_latin1(const char *bytes, size_t size)
{
    return make_string(bytes, size, false);
}

js_value js_string_from_utf16(const uint16_t *units, size_t length)
{
    return make_string(units, length, true);
}

static void free_chars(void *chars, void *context)
{
    (void)context;
    free(chars);
}

js_value js_string_taking(js_text text)
{
    void *chars = (void *)text.chars;
    bool is_taken = text.length >= SMALLEST_TAKEN && text.length <= INT32_MAX && js_can_lend_text();
    /* The collector knows of the characters alone, so the room after them goes back. */
    if (is_taken && (text.chars = realloc(chars, text.length << text.wide)))
        return js_string_over(text, free_chars, NULL);
    js_value string = make_string(chars, text.length, text.wide);
    free(chars);
    return string;
}

static js_value decode_beyond_ascii(const char *bytes, size_t size)
{
    if (size > INT32_MAX)
        return too_long();
    UChar small[SMALL_STRING];
    UChar *units = size <= SMALL_STRING ? small : malloc(size * sizeof *units);
    if (!units)
        return js_throw_out_of_memory();
    int32_t length = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8WithSub(units, (int32_t)size, &length, bytes, (int32_t)size, REPLACEMENT, NULL,
                         &status);
    if (U_SUCCESS(status) && units != small)
        return js_string_taking((js_text){units, (size_t)length, true});
    js_value string = U_SUCCESS(status) ? js_string_from_utf16(units, length)
                                        : js_throw_error("Error", "%s", u_errorName(status));
    if (units != small)
        free(units);
    return string;
}

js_value js_string_from_utf8(const char *bytes, size_t size)
{
    return ascii_prefix(bytes, size) == size ? js_string_from_latin1(bytes, size)
                                             : decode_beyond_ascii(bytes, size);
}

js_value js_string_taking_utf8(char *bytes, size_t size)
{
    if (ascii_prefix(bytes, size) == size)
        return js_string_taking((js_text){bytes, size, false});
    js_value string = decode_beyond_ascii(bytes, size);
    free(bytes);
    return string;
}

js_value js_string(const char *utf8)
{
    return js_string_from_utf8(utf8, strlen(utf8));
}

static UChar32 next_character(js_text text, size_t *index)
{
    if (!text.wide)
        return ((const uint8_t *)text.chars)[(*index)++];
    UChar32 character;
    U16_NEXT_OR_FFFD((const UChar *)text.chars, *index, text.length, character);
    return character;
}

size_t js_text_utf8_size(js_text text)
{
    size_t index = text.wide ? 0 : ascii_prefix(text.chars, text.length);
    size_t size = index;
    while (index < text.length) {
        UChar32 character = next_character(text, &index);
        size += U8_LENGTH(character);
    }
    return size;
}

size_t js_text_write_utf8(js_text text, char *out, size_t capacity, size_t *units_read)
{
    size_t room = text.length < capacity ? text.length : capacity;
    size_t index = text.wide ? 0 : ascii_prefix(text.chars, room);
    size_t size = index;
    if (size > 0)
        memcpy(out, text.chars, size);
    while (index < text.length) {
        size_t next = index;
        UChar32 character = next_character(text, &next);
        if (size + U8_LENGTH(character) > capacity)
            break;
        U8_APPEND_UNSAFE((uint8_t *)out, size, character);
        index = next;
    }
    if (units_read)
        *units_read = index;
    return size;
}

char *js_to_c_string(js_value string_or_bytes, size_t *size)
{
    js_text text = js_text_of(string_or_bytes);
    js_bytes bytes = js_bytes_of(string_or_bytes);
    size_t needed = bytes.size + js_text_utf8_size(text);
    char *copy = malloc(needed + 1);
    if (!copy) {
        js_throw_out_of_memory();
        return NULL;
    }
    if (bytes.size > 0)
        memcpy(copy, bytes.data, bytes.size);
    else
        js_text_write_utf8(text, copy, needed, NULL);
    copy[needed] = '\0';
    if (size)
        *size = needed;
    return copy;
}
