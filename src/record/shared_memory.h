/*
 * Memory that other processes join by its name, as a shell or npm may stand between and pass on no
 * descriptor. It leaves no file behind, and can be joined for as long as its maker lives.
 */
#ifndef RONDO_SHARED_MEMORY_H
#define RONDO_SHARED_MEMORY_H

#include <stddef.h>

typedef struct {
    int pid, fd;
} memory_name;

/* Zeroed, and only the pages that are used cost anything. NULL with errno set. */
void *shared_memory_make(size_t size, memory_name *name);
/* NULL if the name leads to no such memory of at least `least_size` bytes. */
void *shared_memory_join(memory_name name, size_t least_size);
/* For its maker. */
void shared_memory_close(void *memory, size_t size, memory_name name);

#endif
