#include "cuts.h"

#include <glib.h>
#include <limits.h>
#include <string.h>

enum { TLS_HEADER_SIZE = 5, TLS_FIRST_TYPE = 20, TLS_DATA = 23, TLS_MAJOR = 3, TLS_MAX_MINOR = 4 };

/* A greeting is no longer than this, in bytes and in words. */
enum { GREETING_SIZE = 32, GREETING_WORDS = 4 };

static bool is_short(const cut_list *list)
{
    return list->size <= SHORT_READ_SIZE;
}

void cuts_add(cut_list *list, size_t offset, cut_place place)
{
    if (offset == 0 || offset >= list->size)
        return;
    for (size_t i = 0; i < list->count; i++)
        if (list->cuts[i].offset == offset)
            return;
    if (list->count < MAX_CUTS)
        list->cuts[list->count++] = (byte_cut){(uint32_t)offset, place};
    else
        list->has_more = true;
}

/* The offset just after `text`, or `end`. */
static size_t after(const cut_list *list, const char *text, size_t start, size_t end)
{
    const uint8_t *found = memmem(list->bytes + start, end - start, text, strlen(text));
    return found ? (size_t)(found - list->bytes) + strlen(text) : end;
}

/* Compressed or random bytes have characters only by chance, and another run has none there. */
static bool is_text(const cut_list *list, size_t start, size_t end)
{
    const char *stop, *last = (const char *)list->bytes + end;
    return g_utf8_validate_len((const char *)list->bytes + start, end - start, &stop) ||
           g_utf8_get_char_validated(stop, last - stop) == (gunichar)-2;
}

static bool is_binary(const cut_list *list, size_t start, size_t end)
{
    for (size_t at = start; at < end; at++)
        if (g_ascii_iscntrl(list->bytes[at]) && !g_ascii_isspace(list->bytes[at]))
            return true;
    return !is_text(list, start, end);
}

/*
 * A few plain words, such as "pong", show no end that a reader could wait for, and tests rightly
 * count on getting them whole. A line, JSON or a frame does show one.
 */
static bool is_greeting(const cut_list *list, size_t start, size_t end)
{
    if (end - start > GREETING_SIZE || is_binary(list, start, end))
        return false;
    size_t words = 1;
    for (size_t at = start; at < end; at++) {
        if (strchr("\r\n{[\"", list->bytes[at]))
            return false;
        words += list->bytes[at] == ' ';
    }
    return words <= GREETING_WORDS;
}

/* One cut in a character is also one in a line. */
static void add_inside(cut_list *list, size_t start, size_t end, cut_place place)
{
    for (size_t at = start; at + 1 < end; at++) {
        const char *first = (const char *)list->bytes + at;
        if (list->bytes[at] >= 0xc2 &&
            (int)g_utf8_get_char_validated(first, (gssize)(end - at)) > 0 &&
            is_text(list, at, after(list, "\n", at, end))) {
            cuts_add(list, at + 1, CUT_IN_CHARACTER);
            return;
        }
    }
    size_t middle = start + (end - start) / 2;
    if (middle > start && (!is_short(list) || !is_greeting(list, start, end)))
        cuts_add(list, middle - (list->bytes[middle - 1] == '\n' && middle - 1 > start), place);
}

/* ---- TLS ---- */

static bool begins_record(const cut_list *list, size_t at)
{
    const uint8_t *header = list->bytes + at;
    return at + TLS_HEADER_SIZE <= list->size && header[0] >= TLS_FIRST_TYPE &&
           header[0] <= TLS_DATA && header[1] == TLS_MAJOR && header[2] <= TLS_MAX_MINOR;
}

/* A program sees nothing of a handshake, nor of a record before all of it has come. */
static void add_between_records(cut_list *list)
{
    list->is_tls = true;
    bool is_hello = list->bytes[0] == TLS_DATA - 1;
    for (size_t at = 0, next; !is_hello && begins_record(list, at); at = next) {
        next = at + TLS_HEADER_SIZE + ((size_t)list->bytes[at + 3] << 8 | list->bytes[at + 4]);
        if (list->bytes[at] == TLS_DATA)
            cuts_add(list, next, CUT_BETWEEN_RECORDS);
    }
}

/* ---- HTTP ---- */

static bool is_http(const cut_list *list, size_t head_size)
{
    size_t line_size = after(list, "\r\n", 0, head_size);
    return after(list, "HTTP/1.", 0, line_size) < line_size;
}

static void add_in_http(cut_list *list, size_t head_size)
{
    size_t start = head_size, end = list->size;
    bool is_chunked = after(list, ": chunked\r\n", 0, head_size) < head_size;
    if (is_chunked) {
        start = after(list, "\r\n", head_size, end);
        g_autofree char *line = g_strndup((const char *)list->bytes + head_size, start - head_size);
        uint64_t chunk_size = g_ascii_strtoull(line, NULL, 16);
        end = start + MIN(chunk_size, end - start);
    }
    add_inside(list, start, end, CUT_IN_BODY);
    if (is_chunked && end > start)
        cuts_add(list, end + strlen("\r\n"), CUT_BETWEEN_WRITES);
    cuts_add(list, head_size, CUT_AFTER_HEAD);
    list->has_more |= list->size - head_size > list->count;
    cuts_add(list, head_size / 2, CUT_IN_HEAD);
    list->has_http_head = true;
}

/* ---- By what carries them ---- */

void cuts_add_anywhere(cut_list *list)
{
    size_t size = list->size, head_size = after(list, "\r\n\r\n", 0, size);
    if (begins_record(list, 0)) {
        add_between_records(list);
    } else if (is_http(list, head_size)) {
        add_in_http(list, head_size);
    } else {
        add_inside(list, 0, size, CUT_IN_MESSAGE);
        cuts_add(list, list->first_write_size, CUT_BETWEEN_WRITES);
        if (!is_binary(list, 0, size) || !is_short(list))
            cuts_add(list, after(list, "\n", 0, size), CUT_AFTER_LINE);
        if (is_binary(list, 0, size) || !is_short(list))
            cuts_add(list, 1, CUT_AFTER_FIRST_BYTE);
        if (!is_short(list))
            cuts_add(list, size - 1, CUT_BEFORE_LAST_BYTE);
        list->has_more |= list->count < size - 1;
    }
}

void cuts_add_in_write(cut_list *list, size_t start, size_t end)
{
    if (end - start <= PIPE_BUF)
        return;
    add_inside(list, start + PIPE_BUF - 1, end, CUT_IN_MESSAGE);
    list->has_more = true;
}

/* Each line may have been a write, or all of them one. These cuts are possible either way. */
void cuts_add_in_unknown_writes(cut_list *list)
{
    if (list->size <= PIPE_BUF)
        return;
    list->has_more = true;
    if (!is_text(list, 0, list->size))
        return;
    size_t line_size = after(list, "\n", 0, list->size);
    if (list->bytes[line_size - 1] == '\n')
        cuts_add_in_write(list, 0, line_size);
    cuts_add(list, after(list, "\n", PIPE_BUF, list->size), CUT_AFTER_LINE);
}
