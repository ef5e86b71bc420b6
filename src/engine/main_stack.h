/* Tells the engine where the main thread's stack is, sooner than it would find out. */
#ifndef RONDO_ENGINE_MAIN_STACK_H
#define RONDO_ENGINE_MAIN_STACK_H

/* Before the engine first sees this thread. On any other thread it does nothing. */
void main_stack_find(void);

#endif
