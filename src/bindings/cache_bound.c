/*
 * Measuring the cache for each write would cost more than it saves. So each write appends a byte
 * for each of its blocks to a ledger, whose length is then the cache's size, however many runs
 * write.
 */
#include "cache_bound.h"

#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_SIZE = 4096, MAX_BLOCKS = MAX_CACHE_SIZE / BLOCK_SIZE, KEPT_BLOCKS = MAX_BLOCKS / 2 };

typedef struct {
    char *path;
    time_t last_use;
    off_t blocks;
} entry;

static off_t blocks_for(off_t size)
{
    return size / BLOCK_SIZE + 1;
}

/* Folders and entries are named by hashes. Anything else there is not ours to remove. */
static bool is_ours(const char *name)
{
    enum { SHORTEST_HASH = 16 };
    return strspn(name, "0123456789abcdef") >= SHORTEST_HASH;
}

static void list_entries(const char *folder, bool is_root, GArray *entries)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat status;
        if (!is_ours(name) || lstat(path, &status) != 0)
            continue;
        if (is_root && S_ISDIR(status.st_mode))
            list_entries(path, false, entries);
        else if (S_ISREG(status.st_mode))
            g_array_append_vals(entries,
                                &(entry){g_steal_pointer(&path),
                                         MAX(status.st_atime, status.st_mtime),
                                         blocks_for(status.st_size)},
                                1);
    }
}

static int latest_first(gconstpointer first, gconstpointer second)
{
    const entry *a = first, *b = second;
    return (a->last_use < b->last_use) - (a->last_use > b->last_use);
}

/* Returns the blocks that are left. */
static off_t sweep(const char *root)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry));
    list_entries(root, true, entries);
    g_array_sort(entries, latest_first);
    off_t kept = 0;
    for (guint i = 0; i < entries->len; i++) {
        const entry *each = &g_array_index(entries, entry, i);
        if (kept + each->blocks <= KEPT_BLOCKS || unlink(each->path) != 0)
            kept += each->blocks;
        g_free(each->path);
    }
    return kept;
}

bool cache_make_room(const char *root, size_t size)
{
    off_t blocks = blocks_for((off_t)size);
    g_autofree char *path = g_build_filename(root, "ledger", NULL);
    int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return false;
    off_t used = lseek(fd, 0, SEEK_END);
    bool has_room = used >= 0 && blocks <= MAX_BLOCKS - KEPT_BLOCKS;
    /* A new ledger knows nothing of what is there. */
    if (has_room && (used == 0 || used + blocks > MAX_BLOCKS))
        has_room = ftruncate(fd, sweep(root)) == 0;
    static char marks[MAX_BLOCKS - KEPT_BLOCKS];
    has_room = has_room && write(fd, marks, blocks) == blocks;
    close(fd);
    return has_room;
}
