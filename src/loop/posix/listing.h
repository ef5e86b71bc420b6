/* What stat says of a folder's entries at one moment. */
#ifndef RONDO_LOOP_POSIX_LISTING_H
#define RONDO_LOOP_POSIX_LISTING_H

#include <stddef.h>
#include <sys/stat.h>

typedef struct {
    char *name;
    struct stat status;
} listed_file;

typedef struct {
    listed_file *files; /* by name */
    size_t count, capacity;
} listing;

/* Returns 0, or a negative errno and an empty listing. */
int listing_read(listing *list, const char *path);
void listing_free(listing *list);
const listed_file *listing_find(const listing *list, const listed_file *namesake);

#endif
