#include "excerpt.h"

#include <string.h>

enum { MAX_CHARACTERS = 120 };

static size_t line_break_size(const char *text)
{
    if (text[0] == '\r' && text[1] == '\n')
        return 2;
    if (text[0] == '\n' || text[0] == '\r')
        return 1;
    return strncmp(text, "\u2028", 3) == 0 || strncmp(text, "\u2029", 3) == 0 ? 3 : 0;
}

static char *copy_line(const char *start, const char *end)
{
    g_autofree char *valid = g_utf8_make_valid(start, MIN(end - start, 4 * MAX_CHARACTERS + 4));
    g_autoptr(GString) line = g_string_new(valid);
    g_string_replace(line, "\t", "  ", 0);
    if (g_utf8_strlen(line->str, -1) > MAX_CHARACTERS) {
        g_string_truncate(line, g_utf8_offset_to_pointer(line->str, MAX_CHARACTERS) - line->str);
        g_string_append(line, "...");
    }
    return g_strdup(line->str);
}

excerpt excerpt_read(const char *path, const char *text, int line, int lines_around)
{
    excerpt found = {MAX(line - lines_around, 1), g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *contents = NULL;
    size_t size = text ? strlen(text) : 0;
    if (!text && g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        g_file_get_contents(path, &contents, &size, NULL))
        text = contents;
    if (!text)
        return found;
    const char *start = text + (g_str_has_prefix(text, "\ufeff") ? 3 : 0), *stop = text + size;
    for (int number = 1; start < stop && number <= line + lines_around; number++) {
        const char *end = start;
        while (end < stop && !line_break_size(end))
            end++;
        if (number >= found.first_line)
            g_ptr_array_add(found.lines, copy_line(start, end));
        start = end + line_break_size(end);
    }
    return found;
}

void excerpt_clear(excerpt *self)
{
    g_ptr_array_unref(self->lines);
}
