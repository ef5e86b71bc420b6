#include "encoding.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL_TEXT = 512, NOT_A_DIGIT = 0xff };

encoding_id encoding_from_js(js_value id)
{
    int32_t number = js_to_int(id);
    return number >= 0 && number <= ENCODING_BASE64URL ? (encoding_id)number : ENCODING_UTF8;
}

/* ---- From text to bytes ---- */

/* The one-byte encodings see only a character's low byte. */
static uint8_t low_byte(js_text text, size_t index)
{
    return text.wide ? (uint8_t)((const uint16_t *)text.chars)[index]
                     : ((const uint8_t *)text.chars)[index];
}

static size_t write_latin1(js_text text, uint8_t *out, size_t capacity)
{
    size_t size = MIN(text.length, capacity);
    if (!text.wide) {
        memcpy(out, text.chars, size);
        return size;
    }
    for (size_t i = 0; i < size; i++)
        out[i] = low_byte(text, i);
    return size;
}

static size_t write_utf16le(js_text text, uint8_t *out, size_t capacity)
{
    size_t units = MIN(text.length, capacity / 2);
    if (text.wide) {
        memcpy(out, text.chars, 2 * units);
        return 2 * units;
    }
    for (size_t i = 0; i < units; i++) {
        out[2 * i] = low_byte(text, i);
        out[2 * i + 1] = 0;
    }
    return 2 * units;
}

/* Tables of each byte's value as a digit, which the compiler works out. */
#define WITHIN(c, first, last) ((c) >= (first) && (c) <= (last))
#define HEX_VALUE(c)                                                                               \
    (WITHIN(c, '0', '9')   ? (c) - '0'                                                             \
     : WITHIN(c, 'a', 'f') ? (c) - 'a' + 10                                                        \
     : WITHIN(c, 'A', 'F') ? (c) - 'A' + 10                                                        \
                           : NOT_A_DIGIT)
#define BASE64_VALUE(c)                                                                            \
    (WITHIN(c, 'A', 'Z')        ? (c) - 'A'                                                        \
     : WITHIN(c, 'a', 'z')      ? (c) - 'a' + 26                                                   \
     : WITHIN(c, '0', '9')      ? (c) - '0' + 52                                                   \
     : (c) == '+' || (c) == '-' ? 62                                                               \
     : (c) == '/' || (c) == '_' ? 63                                                               \
                                : NOT_A_DIGIT)
#define EACH_4(f, c) (uint8_t) f(c), (uint8_t)f((c) + 1), (uint8_t)f((c) + 2), (uint8_t)f((c) + 3)
#define EACH_16(f, c) EACH_4(f, c), EACH_4(f, (c) + 4), EACH_4(f, (c) + 8), EACH_4(f, (c) + 12)
#define EACH_64(f, c)                                                                              \
    EACH_16(f, c), EACH_16(f, (c) + 16), EACH_16(f, (c) + 32), EACH_16(f, (c) + 48)
#define EACH_BYTE(f) EACH_64(f, 0), EACH_64(f, 64), EACH_64(f, 128), EACH_64(f, 192)

static const uint8_t hex_values[] = {EACH_BYTE(HEX_VALUE)};
static const uint8_t base64_values[] = {EACH_BYTE(BASE64_VALUE)};

/* Stops at the first pair that is not hex. */
static size_t write_hex(js_text text, uint8_t *out, size_t capacity)
{
    size_t limit = MIN(text.length / 2, capacity);
    for (size_t i = 0; i < limit; i++) {
        uint8_t high = hex_values[low_byte(text, 2 * i)];
        uint8_t low = hex_values[low_byte(text, 2 * i + 1)];
        if ((high | low) == NOT_A_DIGIT)
            return i;
        out[i] = high << 4 | low;
    }
    return limit;
}

/* False, with nothing written, unless all four characters are digits. */
static bool write_base64_group(const uint8_t chars[4], uint8_t out[3])
{
    uint32_t a = base64_values[chars[0]], b = base64_values[chars[1]];
    uint32_t c = base64_values[chars[2]], d = base64_values[chars[3]];
    if ((a | b | c | d) == NOT_A_DIGIT)
        return false;
    uint32_t group = a << 18 | b << 12 | c << 6 | d;
    out[0] = group >> 16;
    out[1] = group >> 8;
    out[2] = group;
    return true;
}

/* Unlike GLib's decoder, this takes both alphabets and needs no padding. It skips other characters.
 */
static size_t write_base64(js_text text, uint8_t *out, size_t capacity)
{
    size_t size = 0;
    uint32_t bits = 0;
    unsigned bit_count = 0;
    for (size_t i = 0; i < text.length && size < capacity;) {
        if (bit_count == 0 && !text.wide && i + 4 <= text.length && size + 3 <= capacity &&
            write_base64_group((const uint8_t *)text.chars + i, out + size)) {
            i += 4;
            size += 3;
            continue;
        }
        uint8_t character = low_byte(text, i++);
        if (character == '=')
            break;
        if (base64_values[character] == NOT_A_DIGIT)
            continue;
        bits = bits << 6 | base64_values[character];
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            out[size++] = bits >> bit_count;
        }
    }
    return size;
}

static size_t base64_byte_length(js_text text)
{
    size_t digits = text.length;
    while (digits > 0 && text.length - digits < 2 && low_byte(text, digits - 1) == '=')
        digits--;
    return digits * 3 / 4;
}

size_t encoding_byte_length(js_text text, encoding_id encoding)
{
    switch (encoding) {
    case ENCODING_UTF8:
        return js_text_utf8_size(text);
    case ENCODING_UTF16LE:
        return 2 * text.length;
    case ENCODING_HEX:
        return text.length / 2;
    case ENCODING_BASE64:
    case ENCODING_BASE64URL:
        return base64_byte_length(text);
    default:
        return text.length;
    }
}

size_t encoding_write(js_text text, encoding_id encoding, uint8_t *out, size_t capacity)
{
    if (text.length == 0)
        return 0;
    switch (encoding) {
    case ENCODING_UTF8:
        return js_text_write_utf8(text, (char *)out, capacity, NULL);
    case ENCODING_UTF16LE:
        return write_utf16le(text, out, capacity);
    case ENCODING_HEX:
        return write_hex(text, out, capacity);
    case ENCODING_BASE64:
    case ENCODING_BASE64URL:
        return write_base64(text, out, capacity);
    default:
        return write_latin1(text, out, capacity);
    }
}

uint8_t *encoding_to_bytes(js_text text, encoding_id encoding, size_t *size)
{
    size_t capacity = encoding_byte_length(text, encoding);
    uint8_t *bytes = malloc(MAX(capacity, 1));
    if (!bytes) {
        js_throw_out_of_memory();
        return NULL;
    }
    *size = encoding_write(text, encoding, bytes, capacity);
    return bytes;
}

/* ---- From bytes to text ---- */

static size_t spell_ascii(const uint8_t *restrict bytes, size_t size, char *restrict out)
{
    for (size_t i = 0; i < size; i++)
        out[i] = (char)(bytes[i] & 0x7f);
    return size;
}

static size_t spell_hex(const uint8_t *restrict bytes, size_t size, char *restrict out)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) {
        out[2 * i] = digits[bytes[i] >> 4];
        out[2 * i + 1] = digits[bytes[i] & 15];
    }
    return 2 * size;
}

static void spell_base64_group(const uint8_t bytes[3], const char *digits, char out[4])
{
    uint32_t group = bytes[0] << 16 | bytes[1] << 8 | bytes[2];
    out[0] = digits[group >> 18];
    out[1] = digits[group >> 12 & 63];
    out[2] = digits[group >> 6 & 63];
    out[3] = digits[group & 63];
}

static size_t spell_base64(const uint8_t *restrict bytes, size_t size, char *restrict out, bool url)
{
    const char *digits = url ? "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
                             : "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = 0;
    for (; size >= 3; bytes += 3, size -= 3, length += 4)
        spell_base64_group(bytes, digits, out + length);
    if (size == 0)
        return length;
    spell_base64_group((uint8_t[]){bytes[0], size > 1 ? bytes[1] : 0, 0}, digits, out + length);
    memset(out + length + size + 1, '=', 3 - size);
    return length + (url ? size + 1 : 4);
}

/* For the encodings that need a copy first. `scratch` has room for twice `size` and one group. */
static js_value to_string_by(void *scratch, const uint8_t *bytes, size_t size, encoding_id encoding)
{
    switch (encoding) {
    case ENCODING_UTF16LE:
        return js_string_from_utf16(memcpy(scratch, bytes, size), size / 2);
    case ENCODING_ASCII:
        return js_string_from_latin1(scratch, spell_ascii(bytes, size, scratch));
    case ENCODING_HEX:
        return js_string_from_latin1(scratch, spell_hex(bytes, size, scratch));
    default:
        return js_string_from_latin1(
            scratch, spell_base64(bytes, size, scratch, encoding == ENCODING_BASE64URL));
    }
}

js_value encoding_to_string(const uint8_t *bytes, size_t size, encoding_id encoding)
{
    if (encoding == ENCODING_UTF8)
        return js_string_from_utf8((const char *)bytes, size);
    if (encoding == ENCODING_LATIN1 || size == 0)
        return js_string_from_latin1((const char *)bytes, size);
    if (encoding == ENCODING_UTF16LE && (uintptr_t)bytes % sizeof(uint16_t) == 0)
        return js_string_from_utf16((const uint16_t *)bytes, size / 2);

    uint16_t small[SMALL_TEXT];
    size_t scratch_size = 2 * size + 4;
    void *scratch = scratch_size <= sizeof small ? small : malloc(scratch_size);
    if (!scratch)
        return js_throw_out_of_memory();
    js_value string = to_string_by(scratch, bytes, size, encoding);
    if (scratch != small)
        free(scratch);
    return string;
}
