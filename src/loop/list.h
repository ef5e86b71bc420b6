/* Intrusive circular lists. A link that is in no list points at itself. */
#ifndef RONDO_LIST_H
#define RONDO_LIST_H

#include <rondo/loop.h>

#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

#define LIST_FOR_EACH(link, list)                                                                  \
    for (rondo_link * (link) = (list)->next; (link) != (list); (link) = (link)->next)

static inline void list_init(rondo_link *link)
{
    link->next = link->previous = link;
}

static inline bool list_is_empty(const rondo_link *list)
{
    return list->next == list;
}

static inline bool list_is_linked(const rondo_link *link)
{
    return link->next != link;
}

static inline void list_append(rondo_link *list, rondo_link *link)
{
    link->next = list;
    link->previous = list->previous;
    list->previous->next = link;
    list->previous = link;
}

static inline void list_prepend(rondo_link *list, rondo_link *link)
{
    list_append(list->next, link);
}

static inline void list_remove(rondo_link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    list_init(link);
}

/* Unlinks the first entry; NULL if there is none. */
static inline rondo_link *list_shift(rondo_link *list)
{
    rondo_link *first = list->next;
    if (first == list)
        return NULL;
    list->next = first->next;
    list->next->previous = list;
    list_init(first);
    return first;
}

/* Moves all of `from` to the end of `to`. */
static inline void list_splice(rondo_link *to, rondo_link *from)
{
    if (list_is_empty(from))
        return;
    from->next->previous = to->previous;
    to->previous->next = from->next;
    from->previous->next = to;
    to->previous = from->previous;
    list_init(from);
}

/* A phase runs a snapshot, so that what its callbacks add waits a turn. */
static inline void list_snapshot(rondo_link *snapshot, rondo_link *from)
{
    list_init(snapshot);
    list_splice(snapshot, from);
}

#endif
