/*
 * Loading a module reads its text and bytecode once, and leaves their pages and the scanner's
 * buffers behind. This gives them back to the system, before the heap grows on top of them.
 */
#ifndef RONDO_LOADING_MEMORY_H
#define RONDO_LOADING_MEMORY_H

#include <stddef.h>

/* For the main thread to call after each garbage collection. */
void loading_memory_release(void);
/* Before a module of lib/ is loaded. */
void loading_memory_note(size_t bytecode_size);

#endif
