/* Strings to bytes and back, in the encodings that Buffer knows. Any binding may use these. */
#ifndef RONDO_ENCODING_H
#define RONDO_ENCODING_H

#include "engine/engine.h"

/* In the order of lib/internal/encodings.js, whose encodingId gives these numbers. */
typedef enum {
    ENCODING_UTF8,
    ENCODING_UTF16LE,
    ENCODING_LATIN1,
    ENCODING_ASCII,
    ENCODING_HEX,
    ENCODING_BASE64,
    ENCODING_BASE64URL,
} encoding_id;

/* UTF-8 for a value that is no encoding's number. */
encoding_id encoding_from_js(js_value id);

/* Exact, except that malformed hex or base64 takes less. */
size_t encoding_byte_length(js_text text, encoding_id encoding);

/* Writes as many whole characters as fit, and returns the number of bytes. */
size_t encoding_write(js_text text, encoding_id encoding, uint8_t *out, size_t capacity);

/* The same into new memory, which the caller frees. NULL if it threw. */
uint8_t *encoding_to_bytes(js_text text, encoding_id encoding, size_t *size);

js_value encoding_to_string(const uint8_t *bytes, size_t size, encoding_id encoding);

#endif
