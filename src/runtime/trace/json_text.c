#include "json_text.h"

void json_append_count(GString *out, uint64_t count)
{
    char digits[20], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + count % 10);
    while ((count /= 10) > 0);
    for (; first < digits + sizeof digits; first++)
        g_string_append_c(out, *first);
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
