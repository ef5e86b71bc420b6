#include "spares.h"

#include "thread_owned.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/uio.h>

enum { FIRST_SLAB_SIZE = 8 << 10, LARGEST_SLAB_SIZE = 256 << 10 };

static void unmap(void *data)
{
    struct iovec *slab = data;
    (void)munmap(slab->iov_base, slab->iov_len);
    g_free(slab);
}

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
        struct iovec slab = {self->slab, self->slab_size};
        thread_owned(g_memdup2(&slab, sizeof slab), unmap);
    }
    self->used += self->size;
    return self->slab + self->used - self->size;
}
