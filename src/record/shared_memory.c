#include "shared_memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define LABEL "rondo-" RONDO_VERSION

static void *map(int fd, size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE, fd, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void *shared_memory_make(size_t size, memory_name *name)
{
    int fd = memfd_create(LABEL, MFD_CLOEXEC);
    void *memory = fd >= 0 && ftruncate(fd, (off_t)size) == 0 ? map(fd, size) : NULL;
    if (!memory && fd >= 0) {
        int cause = errno;
        close(fd);
        errno = cause;
    }
    *name = (memory_name){getpid(), fd};
    return memory;
}

/* Once its maker has gone, the name may lead to any file of another process. */
void *shared_memory_join(memory_name name, size_t least_size)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", name.pid, name.fd);
    g_autofree char *target = g_file_read_link(path, NULL);
    int fd = g_strcmp0(target, "/memfd:" LABEL " (deleted)") ? -1 : open(path, O_RDWR | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    struct stat info;
    bool fits = fstat(fd, &info) == 0 && (size_t)info.st_size >= least_size;
    void *memory = fits ? map(fd, (size_t)info.st_size) : NULL;
    close(fd);
    return memory;
}

void shared_memory_close(void *memory, size_t size, memory_name name)
{
    munmap(memory, size);
    close(name.fd);
}
