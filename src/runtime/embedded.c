#include "embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Offsets into embedded_texts. The rows are sorted by id. */
typedef struct {
    uint32_t id, text, size;
} embedded_row;

extern const uint32_t embedded_count;
extern const embedded_row embedded_rows[];
extern const char embedded_texts[];

size_t embedded_id_count(void)
{
    return embedded_count;
}

const char *embedded_id(size_t index)
{
    return embedded_texts + embedded_rows[index].id;
}

static int compare_id(const void *id, const void *row)
{
    return strcmp(id, embedded_texts + ((const embedded_row *)row)->id);
}

const char *embedded_text(const char *id, size_t *size)
{
    const embedded_row *row = bsearch(id, embedded_rows, embedded_count, sizeof *row, compare_id);
    if (!row)
        return NULL;
    *size = row->size;
    return embedded_texts + row->text;
}

js_value embedded_compile(const char *id)
{
    size_t size;
    const char *text = embedded_text(id, &size);
    if (!text)
        return js_undefined();
    char url[256];
    snprintf(url, sizeof url, "node:%s", id);
    return js_evaluate(js_string_from_utf8(text, size), url, 1);
}
