/*
 * File watching by comparing what stat says. A watch holds a path and no descriptor, since closing
 * one would drop the program's locks on that file.
 */
#include "asked.h"
#include "listing.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A few files are scanned at every poll. More earn a rest, so that scans cannot fill the loop. */
enum { FEW_FILES = 64, REST_PER_FILE_NS = 100000 };

typedef struct {
    rondo_link link;
    int id;
    bool has_ended;
    struct stat status;
    listing entries;
    char path[];
} watch;

typedef struct {
    rondo_link link;
    int id, events;
    char name[]; /* empty for the watched file itself */
} change;

static bool is_same_file(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino &&
           (one->st_mode & S_IFMT) == (other->st_mode & S_IFMT);
}

static bool is_same_time(struct timespec one, struct timespec other)
{
    return one.tv_sec == other.tv_sec && one.tv_nsec == other.tv_nsec;
}

static bool has_changed(const struct stat *old, const struct stat *now)
{
    if (old->st_mode != now->st_mode || old->st_uid != now->st_uid || old->st_gid != now->st_gid)
        return true;
    /* A folder's size and times follow its entries. */
    return !S_ISDIR(now->st_mode) &&
           (old->st_size != now->st_size || !is_same_time(old->st_mtim, now->st_mtim) ||
            !is_same_time(old->st_ctim, now->st_ctim));
}

static void queue(system_files *files, const watch *watched, const char *name, int events)
{
    size_t size = strlen(name) + 1;
    change *added = malloc(sizeof *added + size);
    if (!added) {
        files->error = -ENOMEM;
        return;
    }
    added->id = watched->id;
    added->events = events;
    memcpy(added->name, name, size);
    list_append(&files->changes, &added->link);
}

static int folder_mark(const struct stat *status)
{
    return S_ISDIR(status->st_mode) ? RONDO_FILE_FOLDER : 0;
}

/* What is gone comes first, so that a move reads as the old name and then the new. */
static void compare_entries(system_files *files, const watch *watched, const listing *now)
{
    const listing *old = &watched->entries;
    for (size_t i = 0; i < old->count; i++) {
        const listed_file *file = &old->files[i];
        if (!listing_find(now, file))
            queue(files, watched, file->name, RONDO_FILE_RENAMED | folder_mark(&file->status));
    }
    for (size_t i = 0; i < now->count; i++) {
        const listed_file *file = &now->files[i], *before = listing_find(old, file);
        const struct stat *status = &file->status;
        if (!before || !is_same_file(&before->status, status))
            queue(files, watched, file->name, RONDO_FILE_RENAMED | folder_mark(status));
        else if (has_changed(&before->status, status))
            queue(files, watched, file->name, RONDO_FILE_CHANGED | folder_mark(status));
        if (!before && S_ISREG(status->st_mode) && status->st_size > 0)
            queue(files, watched, file->name, RONDO_FILE_CHANGED);
    }
}

static void scan(system_files *files, watch *watched)
{
    struct stat now;
    listing entries = {0};
    int status = stat(watched->path, &now) == 0 ? 0 : -errno;
    if (status == 0 && !is_same_file(&watched->status, &now))
        status = -ENOENT;
    if (status == 0 && S_ISDIR(now.st_mode))
        status = listing_read(&entries, watched->path);

    bool is_gone = status == -ENOENT || status == -ENOTDIR;
    if (status == 0 || is_gone)
        compare_entries(files, watched, &entries);
    listing_free(&watched->entries);
    watched->entries = entries;
    if (status) {
        watched->has_ended = true;
        queue(files, watched, "", is_gone ? RONDO_FILE_RENAMED | RONDO_FILE_SELF : status);
        return;
    }
    if (has_changed(&watched->status, &now))
        queue(files, watched, "", RONDO_FILE_CHANGED | RONDO_FILE_SELF | folder_mark(&now));
    watched->status = now;
}

static void scan_all(system_files *files)
{
    uint64_t count = 0;
    LIST_FOR_EACH (link, &files->watches) {
        watch *each = CONTAINER_OF(link, watch, link);
        if (!each->has_ended)
            scan(files, each);
        count += 1 + each->entries.count;
    }
    files->next_scan_ns = count > FEW_FILES ? system_clock_ns() + count * REST_PER_FILE_NS : 0;
}

bool files_have_changed(system_files *files)
{
    if (system_clock_ns() >= files->next_scan_ns)
        scan_all(files);
    return files->error || !list_is_empty(&files->changes);
}

int system_files_open(system_files *files)
{
    *files = (system_files){.io = files->io};
    files->io.fd = FD_OF_FILES;
    list_init(&files->watches);
    list_init(&files->changes);
    return 0;
}

void system_files_close(system_files *files)
{
    for (rondo_link *link; (link = list_shift(&files->changes));)
        free(CONTAINER_OF(link, change, link));
}

int system_files_add(system_files *files, const char *path)
{
    char whole[PATH_MAX];
    struct stat now;
    if (!realpath(path, whole) || stat(whole, &now) != 0)
        return -errno;
    LIST_FOR_EACH (link, &files->watches) {
        watch *each = CONTAINER_OF(link, watch, link);
        /* The path counts too: a new file may have been given the number of one just removed. */
        if (!each->has_ended && is_same_file(&each->status, &now) && !strcmp(each->path, whole))
            return each->id;
    }
    size_t size = strlen(whole) + 1;
    watch *added = calloc(1, sizeof *added + size);
    if (!added)
        return -ENOMEM;
    int status = S_ISDIR(now.st_mode) ? listing_read(&added->entries, whole) : 0;
    if (status) {
        free(added);
        return status;
    }
    added->id = ++files->last_id;
    added->status = now;
    memcpy(added->path, whole, size);
    list_append(&files->watches, &added->link);
    return added->id;
}

void system_files_remove(system_files *files, int id)
{
    LIST_FOR_EACH (link, &files->watches) {
        watch *each = CONTAINER_OF(link, watch, link);
        if (each->id == id) {
            list_remove(link);
            listing_free(&each->entries);
            free(each);
            return;
        }
    }
}

int system_files_read(system_files *files, system_change_fn *on_change)
{
    rondo_link due;
    list_snapshot(&due, &files->changes);
    for (rondo_link *link; (link = list_shift(&due));) {
        change *next = CONTAINER_OF(link, change, link);
        on_change(files, next->id, next->name[0] ? next->name : NULL, next->events);
        free(next);
    }
    int status = files->error;
    files->error = 0;
    return status;
}
