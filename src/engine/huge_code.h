/*
 * A fork inherits no page table for a library, and so faults in the engine's code anew, a few
 * hundred times. It does inherit those of anonymous memory, where a huge page takes one entry.
 */
#ifndef RONDO_HUGE_CODE_H
#define RONDO_HUGE_CODE_H

#include <stdbool.h>

/*
 * Replaces the library segment that holds `code` with a copy in huge pages, if the system has them.
 * The process must have one thread. False if the segment may have been lost.
 */
bool huge_code_adopt(const void *code);

#endif
