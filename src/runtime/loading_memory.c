#include "loading_memory.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_MAPPED_BYTECODE = 3 << 20 };

/* The linker's names for the ends of the section that holds lib/ and its bytecode. */
extern char embedded_start[] __asm__("__start_embedded");
extern char embedded_end[] __asm__("__stop_embedded");

/* They are the file's pages, so one that is read again comes back from the page cache. */
static void unmap_embedded_pages(void)
{
    size_t page_size = (size_t)getpagesize();
    char *start = embedded_start + -(uintptr_t)embedded_start % page_size;
    size_t size = (uintptr_t)embedded_end - (uintptr_t)start;
    (void)madvise(start, size - size % page_size, MADV_DONTNEED);
}

/* The kernel maps the neighbours of each page that is read, so most of these are never used. */
void loading_memory_note(size_t bytecode_size)
{
    static _Thread_local size_t mapped;
    if (mapped > MOST_MAPPED_BYTECODE) {
        unmap_embedded_pages();
        mapped = 0;
    }
    mapped += bytecode_size;
}

/* Ever more seldom, as a program does most of its loading early. */
void loading_memory_release(void)
{
    static uint64_t collections, next;
    if (++collections < next)
        return;
    next = collections + collections / 2;
    unmap_embedded_pages();
    (void)malloc_trim(0);
}
