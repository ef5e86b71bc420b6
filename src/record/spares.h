/*
 * Freed blocks of one size, kept to be used again. A watched timer needs three, and malloc would
 * cost more than the timer. Like the slots of tasks, they stay at the most that were ever in use.
 * For one thread.
 */
#ifndef RONDO_SPARES_H
#define RONDO_SPARES_H

#include <glib.h>
#include <string.h>

typedef struct {
    size_t size; /* of a block */
    void *first; /* each begins with the address of the next */
    char *slab;  /* the last one */
    size_t slab_size, used;
} spares;

/* A block that was never in use, zeroed. */
void *spares_make(spares *self);

/* Zeroed. */
static inline void *spares_take(spares *self)
{
    void *block = self->first;
    if (!block)
        return spares_make(self);
    memcpy(&self->first, block, sizeof self->first);
    return memset(block, 0, self->size);
}

static inline void spares_give(spares *self, void *block)
{
#ifdef __SANITIZE_ADDRESS__
    (void)self;
    g_free(block); /* so that a use after this is seen */
#else
    memcpy(block, &self->first, sizeof self->first);
    self->first = block;
#endif
}

#endif
