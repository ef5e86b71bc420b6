#include "spares.h"

enum { SLAB_SIZE = 64 << 10 };

void *spares_make(spares *self)
{
#ifdef __SANITIZE_ADDRESS__
    return g_malloc0(self->size);
#endif
    if (self->fresh_size < self->size)
        self->fresh = g_malloc0(self->fresh_size = SLAB_SIZE);
    self->fresh_size -= self->size;
    return self->fresh + self->fresh_size;
}
