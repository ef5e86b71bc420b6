/* Buffer's work on bytes. A range is given as a view, a start and an end, and is cut to fit. */
#include "encoding.h"
#include "engine/views.h"
#include "runtime/binding.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static size_t index_arg(js_args args, size_t position, size_t limit)
{
    int64_t index = js_to_int64(js_arg(args, position));
    return index <= 0 ? 0 : MIN((size_t)index, limit);
}

static js_bytes range_arg(js_args args, size_t position)
{
    js_bytes whole = js_bytes_of(js_arg(args, position));
    size_t end = index_arg(args, position + 2, whole.size);
    size_t start = index_arg(args, position + 1, end);
    return (js_bytes){whole.data + start, end - start};
}

/* A double would make the engine's arithmetic on it slower. */
static js_value size_value(size_t size)
{
    return size <= INT32_MAX ? js_int((int32_t)size) : js_number((double)size);
}

static js_value byte_length(js_args args)
{
    js_text text = js_text_of(js_arg(args, 0));
    return size_value(encoding_byte_length(text, encoding_from_js(js_arg(args, 1))));
}

static js_value write_string(js_args args)
{
    js_text text = js_text_of(js_arg(args, 3));
    js_bytes out = range_arg(args, 0);
    return size_value(encoding_write(text, encoding_from_js(js_arg(args, 4)), out.data, out.size));
}

static js_value encode_into(js_args args)
{
    js_text text = js_text_of(js_arg(args, 0));
    js_bytes out = js_bytes_of(js_arg(args, 1));
    size_t read = 0;
    size_t written = js_text_write_utf8(text, (char *)out.data, out.size, &read);
    js_value result = js_object();
    bool ok =
        js_set(result, "read", size_value(read)) && js_set(result, "written", size_value(written));
    return ok ? result : NULL;
}

static js_value read_string(js_args args)
{
    js_bytes bytes = range_arg(args, 0);
    return encoding_to_string(bytes.data, bytes.size, encoding_from_js(js_arg(args, 3)));
}

static js_value copy(js_args args)
{
    js_bytes source = range_arg(args, 0);
    js_bytes target = js_bytes_of(js_arg(args, 3));
    size_t start = index_arg(args, 4, target.size);
    size_t size = MIN(source.size, target.size - start);
    memmove(target.data + start, source.data, size);
    return size_value(size);
}

static js_value compare(js_args args)
{
    js_bytes left = range_arg(args, 0);
    js_bytes right = range_arg(args, 3);
    int order = memcmp(left.data, right.data, MIN(left.size, right.size));
    if (order != 0)
        return js_int(order < 0 ? -1 : 1);
    return js_int((left.size > right.size) - (left.size < right.size));
}

static js_value fill(js_args args)
{
    js_bytes out = range_arg(args, 0);
    js_bytes pattern = js_bytes_of(js_arg(args, 3));
    size_t filled = MIN(pattern.size, out.size);
    memmove(out.data, pattern.data, filled);
    for (; filled > 0 && filled < out.size; filled *= 2)
        memcpy(out.data + filled, out.data, MIN(filled, out.size - filled));
    return js_undefined();
}

static const uint8_t *find_first(js_bytes haystack, js_bytes needle, size_t from, size_t step)
{
    while (from + needle.size <= haystack.size) {
        const uint8_t *match =
            memmem(haystack.data + from, haystack.size - from, needle.data, needle.size);
        if (!match || (match - haystack.data) % step == 0)
            return match;
        from = match - haystack.data + 1;
    }
    return NULL;
}

static const uint8_t *find_last(js_bytes haystack, js_bytes needle, size_t from, size_t step)
{
    size_t candidates = MIN(from, haystack.size - needle.size) + 1;
    for (const uint8_t *match; (match = memrchr(haystack.data, needle.data[0], candidates));) {
        candidates = match - haystack.data;
        if (candidates % step == 0 && memcmp(match, needle.data, needle.size) == 0)
            return match;
    }
    return NULL;
}

/* UTF-16 is searched in whole units, so a match begins at an even index. */
static js_value search(js_args args, js_bytes needle, encoding_id encoding)
{
    js_bytes haystack = js_bytes_of(js_arg(args, 0));
    haystack.size = index_arg(args, 3, haystack.size);
    size_t from = index_arg(args, 2, haystack.size);
    if (needle.size == 0)
        return size_value(from);

    size_t step = encoding == ENCODING_UTF16LE ? 2 : 1;
    from -= from % step;
    needle.size -= needle.size % step;
    if (needle.size == 0 || needle.size > haystack.size)
        return js_int(-1);
    const uint8_t *match = js_is_true(js_arg(args, 5)) ? find_first(haystack, needle, from, step)
                                                       : find_last(haystack, needle, from, step);
    return match ? size_value(match - haystack.data) : js_int(-1);
}

static js_value index_of(js_args args)
{
    js_value needle = js_arg(args, 1);
    encoding_id encoding = encoding_from_js(js_arg(args, 4));
    if (js_is_number(needle))
        return search(args, (js_bytes){&(uint8_t){js_to_int(needle)}, 1}, ENCODING_LATIN1);
    if (!js_is_string(needle))
        return search(args, js_bytes_of(needle), encoding);

    js_bytes encoded;
    encoded.data = encoding_to_bytes(js_text_of(needle), encoding, &encoded.size);
    if (!encoded.data)
        return NULL;
    js_value index = search(args, encoded, encoding);
    free(encoded.data);
    return index;
}

#define SWAP_EACH(bytes, type, reverse)                                                            \
    for (size_t i = 0; i + sizeof(type) <= (bytes).size; i += sizeof(type)) {                      \
        type word;                                                                                 \
        memcpy(&word, (bytes).data + i, sizeof word);                                              \
        word = reverse(word);                                                                      \
        memcpy((bytes).data + i, &word, sizeof word);                                              \
    }

static js_value swap(js_args args)
{
    js_bytes bytes = js_bytes_of(js_arg(args, 0));
    int32_t bits = js_to_int(js_arg(args, 1));
    if (bits == 16) {
        SWAP_EACH(bytes, uint16_t, __builtin_bswap16)
    } else if (bits == 32) {
        SWAP_EACH(bytes, uint32_t, __builtin_bswap32)
    } else {
        SWAP_EACH(bytes, uint64_t, __builtin_bswap64)
    }
    return js_undefined();
}

static js_value is_utf8(js_args args)
{
    js_bytes bytes = js_bytes_of(js_arg(args, 0));
    const char *end = (const char *)bytes.data + bytes.size;
    /* GLib stops at a NUL as at a bad byte. */
    for (const char *at = (const char *)bytes.data; !g_utf8_validate_len(at, end - at, &at); at++) {
        if (*at != '\0')
            return js_boolean(false);
    }
    return js_boolean(true);
}

static js_value is_ascii(js_args args)
{
    js_bytes bytes = js_bytes_of(js_arg(args, 0));
    js_text as_latin1 = {.chars = bytes.data, .length = bytes.size};
    return js_boolean(js_text_utf8_size(as_latin1) == bytes.size);
}

static js_value pin(js_args args)
{
    js_pin_bytes(js_arg(args, 0));
    return js_undefined();
}

static js_value start_subviews(js_args args)
{
    return js_start_subviews(js_arg(args, 0)) ? js_undefined() : NULL;
}

/* A negative number becomes too large to fit. */
static js_value subview(js_args args)
{
    js_value view = js_subview(js_arg(args, 0), (size_t)js_to_int64(js_arg(args, 1)),
                               (size_t)js_to_int64(js_arg(args, 2)));
    return view ? view : js_undefined();
}

static const binding_function functions[] = {
    {"byteLength", byte_length},
    {"writeString", write_string},
    {"encodeInto", encode_into},
    {"readString", read_string},
    {"copy", copy},
    {"compare", compare},
    {"fill", fill},
    {"indexOf", index_of},
    {"swap", swap},
    {"isUtf8", is_utf8},
    {"isAscii", is_ascii},
    {"pin", pin},
    {"startSubviews", start_subviews},
    {"subview", subview},
    {0},
};

BINDING("buffer", functions, NULL);
