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

bool embedded_find(const char *id, size_t *index)
{
    const embedded_row *row = bsearch(id, embedded_rows, embedded_count, sizeof *row, compare_id);
    if (row)
        *index = row - embedded_rows;
    return row != NULL;
}

js_compiled_script embedded_script(size_t index, char url[EMBEDDED_URL_SIZE])
{
    const embedded_row *row = &embedded_rows[index];
    snprintf(url, EMBEDDED_URL_SIZE, "node:%s", embedded_id(index));
    return (js_compiled_script){
        .url = url, .text = embedded_texts + row->text, .text_size = row->size};
}
