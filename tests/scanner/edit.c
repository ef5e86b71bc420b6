/*
 * The scanner, for main.js. Each text comes and goes as words of 32 bits and then UTF-16.
 *   in:  kind, length, text
 *   out: status, the number of links, links, then the length and text of: open, edited, close
 */
#include "source/source.h"

#include <stdio.h>
#include <stdlib.h>

static void put(const void *data, size_t size)
{
    if (size > 0 && fwrite(data, size, 1, stdout) != 1)
        g_error("cannot write");
}

static void put_word(size_t word)
{
    put(&(uint32_t){word}, sizeof(uint32_t));
}

static void put_text(source_text text)
{
    put_word(text.length);
    for (size_t i = 0; !text.is_wide && i < text.length; i++)
        put(&(uint16_t){((const uint8_t *)text.units)[i]}, sizeof(uint16_t));
    put(text.units, text.is_wide ? text.length * sizeof(uint16_t) : 0);
}

/* As the engine has it: in bytes where they will do. */
static source_text narrow(uint16_t *units, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (units[i] > UINT8_MAX)
            return (source_text){units, length, true};
    for (size_t i = 0; i < length; i++)
        ((uint8_t *)units)[i] = (uint8_t)units[i];
    return (source_text){units, length, false};
}

int main(void)
{
    for (uint32_t head[2]; fread(head, sizeof head, 1, stdin) == 1;) {
        g_autofree uint16_t *units = g_new(uint16_t, head[1] + 1);
        if (fread(units, sizeof *units, head[1], stdin) != head[1])
            g_error("a text is cut short");
        source_text text = narrow(units, head[1]);
        edited_source edited = source_edit(text, head[0], "$host$", NULL);
        put_word(edited.status);
        put_word(edited.links->len);
        put(edited.links->data, edited.links->len * sizeof(source_link));
        put_text((source_text){edited.open->str, edited.open->len, false});
        put_text(edited.units ? (source_text){edited.units, edited.length, text.is_wide} : text);
        put_text((source_text){edited.close->str, edited.close->len, false});
        edited_source_clear(&edited);
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
