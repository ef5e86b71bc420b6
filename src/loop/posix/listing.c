#include "listing.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

static int by_name(const void *one, const void *other)
{
    return strcmp(((const listed_file *)one)->name, ((const listed_file *)other)->name);
}

static int add_entry(listing *list, DIR *folder, const char *name)
{
    listed_file file;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return 0;
    if (fstatat(dirfd(folder), name, &file.status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT ? 0 : -errno;
    if (list->count == list->capacity) {
        size_t capacity = list->capacity ? 2 * list->capacity : FIRST_CAPACITY;
        listed_file *files = reallocarray(list->files, capacity, sizeof *files);
        if (!files)
            return -ENOMEM;
        list->files = files;
        list->capacity = capacity;
    }
    file.name = strdup(name);
    if (!file.name)
        return -ENOMEM;
    list->files[list->count++] = file;
    return 0;
}

static int add_entries(listing *list, DIR *folder)
{
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        int status = entry ? add_entry(list, folder, entry->d_name) : -errno;
        if (!entry || status)
            return status;
    }
}

int listing_read(listing *list, const char *path)
{
    *list = (listing){0};
    DIR *folder = opendir(path);
    if (!folder)
        return -errno;
    int status = add_entries(list, folder);
    closedir(folder);
    if (status)
        listing_free(list);
    else if (list->count > 0)
        qsort(list->files, list->count, sizeof *list->files, by_name);
    return status;
}

void listing_free(listing *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->files[i].name);
    free(list->files);
    *list = (listing){0};
}

const listed_file *listing_find(const listing *list, const listed_file *namesake)
{
    return list->count ? bsearch(namesake, list->files, list->count, sizeof *namesake, by_name)
                       : NULL;
}
