#include "writes.h"

#include "actors.h"
#include "tree.h"

#include <limits.h>

enum { KEPT_WRITES = 1024 };

typedef struct {
    pid_t thread;
    int fd;
    size_t size;
    uint8_t first;
    uint64_t hash; /* of the part that is atomic */
} known_write;

/* An actor that has been blocked may write out of turn. */
typedef struct {
    _Atomic uint64_t count;
    known_write ring[KEPT_WRITES];
} known_writes;

static uint64_t hash_of(const uint8_t *bytes, size_t size)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < MIN(size, PIPE_BUF); i++)
        hash = hash_add(hash, bytes[i]);
    return hash;
}

void writes_note(int fd, const void *bytes, size_t size)
{
    known_writes *all = tree_part(PART_WRITES);
    if (size > 0 && actors_self())
        all->ring[all->count++ % KEPT_WRITES] = (known_write){
            actors_self()->tid, fd, size, *(const uint8_t *)bytes, hash_of(bytes, size)};
}

static bool lies_at(const known_write *made, const cut_list *list, size_t at)
{
    return made->first == list->bytes[at] && MIN(made->size, PIPE_BUF) <= list->size - at &&
           made->hash == hash_of(list->bytes + at, made->size);
}

/*
 * How many writes to one descriptor, from this one on, make up the bytes; 0 if they do not. A
 * thread cannot read between its own writes.
 */
static size_t follow(const known_writes *all, uint64_t number, cut_list *list)
{
    const known_write *first = &all->ring[number % KEPT_WRITES];
    size_t at = 0, count = 0;
    list->first_write_size = first->size;
    for (; number < all->count && at < list->size; number++) {
        const known_write *made = &all->ring[number % KEPT_WRITES];
        if (made->thread != first->thread || made->fd != first->fd)
            continue;
        if (!lies_at(made, list, at))
            return 0;
        cuts_add_in_write(list, at, MIN(at + made->size, list->size));
        at += made->size;
        count++;
        if (made->thread != actors_self()->tid)
            cuts_add(list, at, CUT_BETWEEN_WRITES);
    }
    return at >= list->size ? count : 0;
}

/* If the same bytes were written in several ways, the fewest writes are the safe guess. */
bool writes_add_cuts(cut_list *list)
{
    const known_writes *all = tree_part(PART_WRITES);
    const cut_list empty = *list;
    size_t fewest = SIZE_MAX;
    uint64_t end = all->count;
    for (uint64_t number = end; number-- > end - MIN(end, KEPT_WRITES) && fewest > 1;) {
        cut_list found = empty;
        size_t count = follow(all, number, &found);
        if (count > 0 && count < fewest) {
            fewest = count;
            *list = found;
        }
    }
    return fewest != SIZE_MAX;
}

size_t writes_first_size(const cut_list *list)
{
    cut_list copy = *list;
    return writes_add_cuts(&copy) ? copy.first_write_size : 0;
}
