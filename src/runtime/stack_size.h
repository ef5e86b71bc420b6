/* How deep a thread's JavaScript may call. The engine uses all the stack that it finds. */
#ifndef RONDO_STACK_SIZE_H
#define RONDO_STACK_SIZE_H

#include "engine/engine.h"

#include <pthread.h>

enum { STACK_SIZE_DEFAULT_KB = 4 * 1024 };

/* js_start for the main thread. Sizes are as V8 takes them, and give at least its depth. */
const char *stack_size_start_main(uint64_t size_kb, const js_layout *known);

typedef struct {
    void *start;
    size_t size;
} thread_stack;

/* Makes a stack and names it in `attributes`. Returns 0 or a negative errno. */
int thread_stack_open(thread_stack *stack, uint64_t size_kb, pthread_attr_t *attributes);
void thread_stack_close(thread_stack *stack);

#endif
