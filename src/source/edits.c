#include "edits.h"

#include "lexer.h"
#include "marks.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* At one offset, what ends there comes first, from the inside out, and then what begins. */
typedef enum { APPENDS, PREPENDS, BLANKS } edit_role;

typedef struct {
    uint32_t offset, role, depth;
    uint32_t blank_length;
    const char *text;
} edit;

enum { TEXTS_BLOCK_SIZE = 1024, INNERMOST = 0 };

void edits_open(edits *self)
{
    *self = (edits){g_array_new(FALSE, FALSE, sizeof(edit)), g_string_chunk_new(TEXTS_BLOCK_SIZE)};
}

void edits_close(edits *self)
{
    g_array_unref(self->list);
    g_string_chunk_free(self->texts);
}

const char *edits_text(edits *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    return g_string_chunk_insert_const(self->texts, text);
}

static void add(edits *self, edit change)
{
    g_array_append_val(self->list, change);
}

void edits_prepend(edits *self, uint32_t start, const char *text)
{
    add(self, (edit){start, PREPENDS, self->list->len + 1, 0, text});
}

void edits_append(edits *self, uint32_t end, const char *text)
{
    add(self, (edit){end, APPENDS, self->list->len + 1, 0, text});
}

void edits_wrap(edits *self, source_range range, const char *before, const char *after)
{
    edits_prepend(self, range.start, before);
    edits_append(self, range.end, after);
}

void edits_wrap_token(edits *self, source_range range, const char *before, const char *after)
{
    if (before)
        add(self, (edit){range.start, PREPENDS, INNERMOST, 0, before});
    if (after)
        add(self, (edit){range.end, APPENDS, INNERMOST, 0, after});
}

void edits_hide(edits *self, source_range range)
{
    edits_wrap_token(self, range, "/*", "*/");
}

void edits_blank(edits *self, source_range range)
{
    add(self, (edit){range.start, BLANKS, INNERMOST, range.end - range.start, NULL});
}

bool edits_last_appends_at(const edits *self, uint32_t end)
{
    if (self->list->len == 0)
        return false;
    const edit *last = &g_array_index(self->list, edit, self->list->len - 1);
    return last->role == APPENDS && last->offset == end;
}

static int compare(gconstpointer first, gconstpointer second)
{
    const edit *a = first, *b = second;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    if (a->role != b->role)
        return a->role < b->role ? -1 : 1;
    int inner_first = (a->depth > b->depth) - (a->depth < b->depth);
    return a->role == APPENDS ? inner_first : -inner_first;
}

typedef struct {
    source_text from;
    size_t copied;
    edited_source *to;
} writer;

static void write_unit(writer *out, uint16_t unit)
{
    set_unit(out->to->units, out->from.is_wide, out->to->length++, unit);
}

static void write_ascii(writer *out, const char *text)
{
    for (; *text; text++)
        write_unit(out, (uint8_t)*text);
}

static void copy_until(writer *out, size_t end)
{
    size_t width = out->from.is_wide ? 2 : 1, count = end - out->copied;
    memcpy((char *)out->to->units + out->to->length * width,
           (const char *)out->from.units + out->copied * width, count * width);
    out->to->length += count;
    out->copied = end;
}

static void write_blank(writer *out, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        uint16_t unit = unit_at(out->from, out->copied++);
        bool breaks_line = unit == '\n' || unit == '\r' || unit == 0x2028 || unit == 0x2029;
        write_unit(out, i == 0 ? ';' : breaks_line ? unit : ' ');
    }
}

static bool has_host(const edit *change)
{
    return change->text[0] == EDITS_HOST[0];
}

bool edits_apply(edits *self, source_text text, const char *host, edited_source *edited)
{
    if (self->list->len == 0)
        return true;
    g_array_sort(self->list, compare);
    const edit *first = &g_array_index(self->list, edit, 0), *end = first + self->list->len;
    size_t length = text.length;
    for (const edit *each = first; each < end; each++)
        if (each->text)
            length += (has_host(each) ? strlen(host) : 0) + strlen(each->text) + 2 * MARK_LENGTH;
    if (!(edited->units = calloc(length, text.is_wide ? 2 : 1)))
        return false;

    writer out = {text, 0, edited};
    for (const edit *each = first; each < end; each++) {
        copy_until(&out, each->offset);
        if (!each->text) {
            write_blank(&out, each->blank_length);
            continue;
        }
        write_ascii(&out, MARK_OPEN);
        write_ascii(&out, has_host(each) ? host : "");
        write_ascii(&out, each->text + has_host(each));
        write_ascii(&out, MARK_CLOSE);
    }
    copy_until(&out, text.length);
    return true;
}

/* Each edit is packed as its numbers, and then its text with a NUL. */
enum { NUMBERS_SIZE = offsetof(edit, text) };

void edits_pack(const edits *self, GByteArray *packed)
{
    for (guint i = 0; i < self->list->len; i++) {
        const edit *each = &g_array_index(self->list, edit, i);
        g_byte_array_append(packed, (const guint8 *)each, NUMBERS_SIZE);
        if (each->role != BLANKS)
            g_byte_array_append(packed, (const guint8 *)each->text, strlen(each->text) + 1);
    }
}

void edits_unpack(edits *self, const char *packed, const char *end)
{
    while (packed < end) {
        edit change = {0};
        memcpy(&change, packed, NUMBERS_SIZE);
        packed += NUMBERS_SIZE;
        if (change.role != BLANKS) {
            change.text = packed;
            packed += strlen(packed) + 1;
        }
        add(self, change);
    }
}
