#include "changeset.h"

#include <sqlite3.h>

enum { CHANGESET_TABLE = 'T', PATCHSET_TABLE = 'P', NO_VALUE = 0 };
enum { NUMBER_SIZE = 8, MAX_LENGTH_SIZE = 5 };

typedef struct {
    const uint8_t *at, *end;
    bool is_damaged;
} reader;

typedef struct {
    uint64_t column_count, key_count;
    bool is_patched;
} table;

static void skip(reader *in, uint64_t count)
{
    in->is_damaged |= count > (uint64_t)(in->end - in->at);
    in->at = in->is_damaged ? in->end : in->at + count;
}

static uint8_t take_byte(reader *in)
{
    skip(in, 1);
    return in->is_damaged ? 0 : in->at[-1];
}

/* Seven bits to a byte, of which all but the last have the eighth set. */
static uint64_t take_length(reader *in)
{
    uint64_t length = 0;
    for (int i = 0; i < MAX_LENGTH_SIZE; i++) {
        uint8_t byte = take_byte(in);
        length = length << 7 | (byte & 0x7f);
        if (byte < 0x80)
            return length;
    }
    in->is_damaged = true;
    return 0;
}

static table take_table(reader *in, bool is_patched)
{
    table read = {.column_count = take_length(in), .is_patched = is_patched};
    for (uint64_t i = 0; i < read.column_count && !in->is_damaged; i++)
        read.key_count += take_byte(in) != 0;
    while (take_byte(in) != '\0') /* its name */
        continue;
    return read;
}

static void skip_value(reader *in)
{
    uint8_t type = take_byte(in);
    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT)
        skip(in, NUMBER_SIZE);
    else if (type == SQLITE_TEXT || type == SQLITE_BLOB)
        skip(in, take_length(in));
    else
        in->is_damaged |= type != SQLITE_NULL && type != NO_VALUE;
}

/* A changeset has an update's old row too, and a patchset only the key of a deleted one. */
static void skip_change(reader *in, const table *of, uint8_t operation)
{
    in->is_damaged |= of->column_count == 0;
    skip(in, 1); /* whether it was indirect */
    uint64_t count = of->column_count;
    if (operation == SQLITE_UPDATE && !of->is_patched)
        count *= 2;
    else if (operation == SQLITE_DELETE && of->is_patched)
        count = of->key_count;
    for (; count > 0 && !in->is_damaged; count--)
        skip_value(in);
}

bool changeset_is_whole(const uint8_t *bytes, size_t size)
{
    reader in = {bytes, bytes + size, false};
    table current = {0};
    while (in.at < in.end && !in.is_damaged) {
        uint8_t kind = take_byte(&in);
        if (kind == CHANGESET_TABLE || kind == PATCHSET_TABLE)
            current = take_table(&in, kind == PATCHSET_TABLE);
        else
            skip_change(&in, &current, kind);
    }
    return !in.is_damaged;
}
