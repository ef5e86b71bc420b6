/* Ends WebAssembly that a halted engine is still running. */
#ifndef RONDO_ENGINE_WASM_HALTING_H
#define RONDO_ENGINE_WASM_HALTING_H

#include "engine.h"

#include <pthread.h>
#include <time.h>

typedef struct {
    js_value memory; /* NULL until it has begun */
    timer_t timer;
} js_wasm_halt;

/*
 * For another thread, whose engine is halted and which has not been joined. `halt` starts zeroed.
 * Does nothing if it has begun already, or if this engine or processor does not allow it.
 */
void js_wasm_halt_begin(js_wasm_halt *halt, pthread_t thread, pid_t thread_id);
void js_wasm_halt_end(js_wasm_halt *halt);

#endif
