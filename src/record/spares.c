#include "spares.h"

#include <errno.h>
#include <sys/mman.h>

enum { FIRST_SLAB_SIZE = 8 << 10, LARGEST_SLAB_SIZE = 256 << 10 };

void *spares_make(spares *self)
{
#ifdef __SANITIZE_ADDRESS__
    return g_malloc0(self->size);
#endif
    if (self->used + self->size > self->slab_size) {
        self->slab_size = CLAMP(self->slab_size * 2, FIRST_SLAB_SIZE, LARGEST_SLAB_SIZE);
        self->used = 0;
        /* Having all its pages at once is much cheaper than a fault for each. */
        self->slab = mmap(NULL, self->slab_size, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
        if (self->slab == MAP_FAILED)
            g_error("no memory to watch the program: %s", g_strerror(errno));
    }
    self->used += self->size;
    return self->slab + self->used - self->size;
}
