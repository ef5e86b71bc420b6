#include "json_text.h"

char *json_put_count(char *out, uint64_t count)
{
    char *end = out + 1;
    for (uint64_t limit = 10; count >= limit && end < out + JSON_MAX_COUNT_SIZE; limit *= 10)
        end++;
    /* Two digits at a time halve the chain of divisions. */
    char *digit = end;
    for (; count >= 10; count /= 100) {
        unsigned pair = count % 100;
        *--digit = (char)('0' + pair % 10);
        *--digit = (char)('0' + pair / 10);
    }
    if (digit > out)
        *out = (char)('0' + count);
    return end;
}

void json_append_string(GString *out, const char *text, size_t size)
{
    g_string_append_c(out, '"');
    for (const char *end = text + size; text < end; text++) {
        unsigned char byte = *text;
        if (byte == '"' || byte == '\\' || byte == '\n') {
            g_string_append_c(out, '\\');
            g_string_append_c(out, byte == '\n' ? 'n' : *text);
        } else if (byte < ' ') {
            g_string_append_printf(out, "\\u%04x", byte);
        } else if (byte < 0x80) {
            g_string_append_c(out, *text);
        } else if ((gint32)g_utf8_get_char_validated(text, end - text) < 0) {
            g_string_append(out, "\\ufffd");
        } else {
            const char *next = g_utf8_next_char(text);
            g_string_append_len(out, text, next - text);
            text = next - 1;
        }
    }
    g_string_append_c(out, '"');
}
