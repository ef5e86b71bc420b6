#include "huge_code.h"

#include <link.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

/* Linux 6.1 has it, and older headers lack it. */
#ifndef MADV_COLLAPSE
#define MADV_COLLAPSE 25
#endif

enum { HUGE_PAGE_SIZE = 2 << 20 };

typedef struct {
    char *start;
    size_t size;
} span;

static span whole_huge_pages(span all)
{
    size_t skipped = -(uintptr_t)all.start % HUGE_PAGE_SIZE;
    size_t size = all.size > skipped ? all.size - skipped : 0;
    return (span){all.start + skipped, size - size % HUGE_PAGE_SIZE};
}

/* Widens a span of one address to the segment of code around it. */
static int find_segment(struct dl_phdr_info *library, size_t info_size, void *data)
{
    (void)info_size;
    span *found = data;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        size_t offset = (uintptr_t)found->start - library->dlpi_addr - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && segment->p_flags == (PF_R | PF_X) &&
            offset < segment->p_memsz) {
            *found = (span){found->start - offset, segment->p_memsz};
            return 1;
        }
    }
    return 0;
}

/* In small pages, the copy would make each fork slower. */
static bool copy_to_huge_pages(char *copy, span code)
{
    if (madvise(copy, code.size, MADV_HUGEPAGE) != 0)
        return false;
    memcpy(copy, code.start, code.size);
    __builtin___clear_cache(copy, copy + code.size);
    return madvise(copy, code.size, MADV_COLLAPSE) == 0 &&
           mprotect(copy, code.size, PROT_READ | PROT_EXEC) == 0;
}

bool huge_code_adopt(const void *code)
{
    span segment = {(char *)code, 0};
    (void)dl_iterate_phdr(find_segment, &segment);
    span old = whole_huge_pages(segment), room = {.size = old.size + HUGE_PAGE_SIZE};
    if (old.size == 0)
        return true;
    room.start = mmap(NULL, room.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room.start == MAP_FAILED)
        return true;
    char *copy = whole_huge_pages(room).start;
    bool is_whole =
        !copy_to_huge_pages(copy, old) ||
        mremap(copy, old.size, old.size, MREMAP_MAYMOVE | MREMAP_FIXED, old.start) != MAP_FAILED;
    (void)munmap(room.start, room.size);
    return is_whole;
}
