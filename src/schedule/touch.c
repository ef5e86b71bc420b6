#include "touch.h"

#include "schedule.h"

#include <string.h>
#include <unistd.h>

static void name_path(uint64_t *names, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    uint64_t hash = 0;
    for (const char *next = whole; *next; next++) {
        hash = hash_add(hash, (guchar)*next);
        if (next[1] && next[1] != '/')
            continue;
        memmove(names + 1, names, (TOUCH_DEPTH - 1) * sizeof *names);
        names[0] = hash;
    }
}

/* A recursive mkdir changes everything from the highest folder that is missing. */
static void name_missing_parent(uint64_t *names, const char *path)
{
    g_autofree char *folder = g_canonicalize_filename(path, NULL);
    for (char *slash; (slash = strrchr(folder, '/')) > folder;) {
        *slash = '\0';
        if (g_file_test(folder, G_FILE_TEST_EXISTS))
            return;
        memset(names, 0, TOUCH_DEPTH * sizeof *names);
        name_path(names, folder);
    }
}

touch touch_of_resource(const source_resource *touched)
{
    touch made = {
        .access = touched->access, .start = touched->range.start, .size = touched->range.size};
    switch (touched->type) {
    case RESOURCE_FILE:
        made.fd = touched->fd;
        made.has_descriptor = touched->fd >= 0;
        if (made.has_descriptor && made.fd <= STDERR_FILENO)
            break;
        name_path(made.names[0], touched->path);
        if (touched->second_path)
            name_path(made.names[1], touched->second_path);
        if (touched->makes_parents)
            name_missing_parent(made.names[1], touched->path);
        break;
    case RESOURCE_PEER:
    case RESOURCE_SOCKET:
    case RESOURCE_NAMED:
        made.names[0][0] =
            hash_add(hash_add(g_str_hash(touched->path), touched->type), touched->port);
        break;
    default:
        break;
    }
    return made;
}

/* What a server does with a request is not known, so each counts as a write. */
touch touch_of_source(const source_record *record, bool is_step)
{
    if (record->role != ROLE_CLIENT)
        return is_step ? touch_of_resource(&record->resource) : (touch){0};
    touch made = touch_of_resource(&record->resource);
    made.access = is_step || record->kind == KIND_CONNECT ? ACCESS_WRITE : ACCESS_READ;
    return made;
}

static bool covers(const touch *outer, const touch *inner)
{
    for (size_t i = 0; i < 4; i++)
        for (size_t depth = 0; depth < TOUCH_DEPTH && inner->names[i % 2][depth]; depth++)
            if (inner->names[i % 2][depth] == outer->names[i / 2][0])
                return true;
    return false;
}

bool touches_conflict(const touch *a, const touch *b)
{
    return (a->access == ACCESS_WRITE || b->access == ACCESS_WRITE) &&
           (covers(a, b) || covers(b, a));
}
