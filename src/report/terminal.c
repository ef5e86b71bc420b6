#include "terminal.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>
#include <unistd.h>

void terminal_append_safe(GString *out, const char *text, gssize size)
{
    const uint8_t *bytes = (const uint8_t *)text;
    int64_t length = size < 0 ? (int64_t)strlen(text) : size;
    for (int64_t next = 0; next < length;) {
        int64_t start = next;
        UChar32 code;
        U8_NEXT(bytes, next, length, code);
        if (code < 0)
            for (; start < next; start++)
                g_string_append_printf(out, "\\x%02x", bytes[start]);
        else if (code == '\n' || code == '\r' || code == '\t')
            g_string_append(out, code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t");
        else if (code < 0x20 || (code >= 0x7f && code < 0xa0))
            g_string_append_printf(out, "\\x%02x", code);
        else if (code > 0x7f && u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL))
            g_string_append_printf(out, "\\u%04x", code);
        else
            g_string_append_len(out, text + start, next - start);
    }
}

char *terminal_safe(const char *text)
{
    GString *safe = g_string_new(NULL);
    terminal_append_safe(safe, text, -1);
    return g_string_free(safe, FALSE);
}

/* The size of the sequence that sets a colour or a style at `text`, or 0. */
static size_t colour_code_size(const char *text, const char *end)
{
    if (end - text < 3 || text[0] != '\033' || text[1] != '[')
        return 0;
    const char *last = text + 2;
    while (last < end - 1 && (g_ascii_isdigit(*last) || *last == ';'))
        last++;
    return *last == 'm' ? last + 1 - text : 0;
}

void terminal_append_output(GString *out, bool has_colour, const char *text, size_t size)
{
    const char *end = text + size - (size > 0 && text[size - 1] == '\r'), *plain = text;
    bool needs_reset = false;
    while (text < end) {
        size_t code_size = has_colour ? colour_code_size(text, end) : 0;
        if (code_size == 0 && *text != '\t') {
            text++;
            continue;
        }
        terminal_append_safe(out, plain, text - plain);
        if (code_size == 0)
            g_string_append(out, "    ");
        else
            g_string_append_len(out, text, (gssize)code_size);
        needs_reset |= code_size > 0;
        plain = text += MAX(code_size, 1);
    }
    terminal_append_safe(out, plain, end - plain);
    if (needs_reset)
        g_string_append(out, "\033[0m");
}

/* Passes what a terminal draws as one sign, such as an accented letter or a joined emoji. */
static int take_sign(const char **text)
{
    enum { JOINER = 0x200d, AS_EMOJI = 0xfe0f };
    gunichar code = g_utf8_get_char(*text);
    int width = g_unichar_iszerowidth(code) ? 0 : g_unichar_iswide(code) ? 2 : 1;
    for (;;) {
        bool follows_joiner = code == JOINER;
        code = g_utf8_get_char(*text = g_utf8_next_char(*text));
        bool is_emoji_part = u_hasBinaryProperty(
            (UChar32)code, follows_joiner ? UCHAR_EXTENDED_PICTOGRAPHIC : UCHAR_EMOJI_MODIFIER);
        if (code == 0 || !(g_unichar_iszerowidth(code) || (width == 2 && is_emoji_part)))
            return width;
        width = code == AS_EMOJI ? 2 : width;
    }
}

int terminal_width(const char *text)
{
    int width = 0;
    while (*text)
        width += take_sign(&text);
    return width;
}

const char *terminal_fit(const char *text, int width)
{
    const char *end = text, *next = text;
    while (*next && ((width -= take_sign(&next)) >= 0 || end == text))
        end = next;
    return end;
}

bool terminal_has_colour(FILE *out)
{
    const char *refusal = g_getenv("NO_COLOR");
    return !(refusal && *refusal) && g_strcmp0(g_getenv("TERM"), "dumb") != 0 &&
           isatty(fileno(out));
}

int terminal_columns(FILE *out)
{
    guint64 columns;
    const char *wanted = g_getenv("COLUMNS");
    if (wanted && g_ascii_string_to_unsigned(wanted, 10, 1, G_MAXUINT16, &columns, NULL))
        return (int)columns;
    struct winsize size;
    return ioctl(fileno(out), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void terminal_paint(GString *out, bool has_colour, text_style style, const char *format, ...)
{
    static const char *const codes[] = {
        [STYLE_BOLD] = "\033[1m",    [STYLE_DIM] = "\033[2m",   [STYLE_RED] = "\033[31m",
        [STYLE_YELLOW] = "\033[33m", [STYLE_CYAN] = "\033[36m",
    };
    va_list list;
    va_start(list, format);
    g_autofree char *text = g_strdup_vprintf(format, list);
    va_end(list);

    bool is_styled = has_colour && style != STYLE_PLAIN;
    if (is_styled)
        g_string_append(out, codes[style]);
    terminal_append_safe(out, text, -1);
    if (is_styled)
        g_string_append(out, "\033[0m");
}
