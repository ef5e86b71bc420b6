/* This is version 1.0 of the format, the simplest, which every ICU reads. */
#include "icu_bundle.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unicode/putil.h>
#include <unicode/udata.h>

enum { TYPE_SHIFT = 28, WORD = sizeof(uint32_t), WIDE_TABLE = 4, NAME_SIZE = 32 };

typedef struct {
    uint16_t size;
    uint8_t magic[2];
    UDataInfo info;
    uint8_t padding[8];
} data_header;

/* ICU takes data only as a package. This one holds a single bundle. */
typedef struct {
    data_header header;
    uint32_t count, unused;
    const char *item_name;
    const void *item;
    char name[NAME_SIZE];
} package;

static data_header header_for(const char *format)
{
    data_header header = {.size = sizeof header,
                          .magic = {0xda, 0x27},
                          .info = {.size = sizeof(UDataInfo),
                                   .isBigEndian = U_IS_BIG_ENDIAN,
                                   .charsetFamily = U_CHARSET_FAMILY,
                                   .sizeofUChar = sizeof(UChar),
                                   .formatVersion = {1}}};
    memcpy(header.info.dataFormat, format, sizeof header.info.dataFormat);
    return header;
}

/* Pads to a whole word. Returns the offset from the end of the header. */
static uint32_t append(bundle_draft *draft, const void *bytes, size_t size)
{
    static const uint8_t zeros[WORD];
    uint32_t offset = draft->len - sizeof(data_header);
    g_byte_array_append(draft, bytes, size);
    g_byte_array_append(draft, zeros, -size % WORD);
    return offset;
}

static bundle_value append_counted(bundle_draft *draft, uint32_t type, uint32_t count,
                                   const void *bytes, size_t size)
{
    uint32_t offset = append(draft, &count, WORD);
    append(draft, bytes, size);
    return type << TYPE_SHIFT | offset / WORD;
}

bundle_draft *bundle_begin(void)
{
    data_header header = header_for("ResB");
    bundle_draft *draft = g_byte_array_append(g_byte_array_new(), (void *)&header, sizeof header);
    append(draft, &(bundle_value){0}, WORD); /* for the root */
    return draft;
}

bundle_value bundle_integer(int32_t value)
{
    return (uint32_t)URES_INT << TYPE_SHIFT | ((uint32_t)value & ((1U << TYPE_SHIFT) - 1));
}

bundle_value bundle_ascii(bundle_draft *draft, const char *text)
{
    size_t length = strlen(text);
    UChar *wide = g_newa(UChar, length + 1);
    u_charsToUChars(text, wide, (int32_t)length + 1);
    return append_counted(draft, URES_STRING, length, wide, (length + 1) * sizeof *wide);
}

bundle_value bundle_bytes(bundle_draft *draft, const uint8_t *bytes, size_t count)
{
    return append_counted(draft, URES_BINARY, count, bytes, count);
}

bundle_value bundle_integers(bundle_draft *draft, const int32_t *values, size_t count)
{
    return append_counted(draft, URES_INT_VECTOR, count, values, count * WORD);
}

bundle_value bundle_list(bundle_draft *draft, const bundle_value *values, size_t count)
{
    return append_counted(draft, URES_ARRAY, count, values, count * WORD);
}

bundle_value bundle_table(bundle_draft *draft, const bundle_field *fields, size_t count)
{
    uint32_t *words = g_newa(uint32_t, 2 * count);
    for (size_t i = 0; i < count; i++) {
        words[i] = append(draft, fields[i].key, strlen(fields[i].key) + 1);
        words[count + i] = fields[i].value;
    }
    return append_counted(draft, WIDE_TABLE, count, words, 2 * count * WORD);
}

UResourceBundle *bundle_finish(bundle_draft *draft, bundle_value root)
{
    static atomic_uint made;
    memcpy(draft->data + sizeof(data_header), &root, WORD);
    package *whole = g_new(package, 1);
    *whole = (package){.header = header_for("ToCP"),
                       .count = 1,
                       .item_name = whole->name,
                       .item = g_byte_array_free(draft, FALSE)};
    /* Only a bundle named "root" has no parent for ICU to look for. */
    (void)snprintf(whole->name, NAME_SIZE, "rondo%u/root.res", made++);
    g_autofree char *name = g_path_get_dirname(whole->name);
    UErrorCode status = U_ZERO_ERROR;
    udata_setAppData(name, whole, &status);
    return ures_openDirect(name, "root", &status);
}
