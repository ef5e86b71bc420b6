/* What the files of src/engine/ share. */
#ifndef RONDO_ENGINE_STATE_H
#define RONDO_ENGINE_STATE_H

#include "engine.h"

#include <JavaScriptCore/JavaScript.h>

typedef struct {
    JSGlobalContextRef context;
    JSContextGroupRef vm;
    bool is_first;           /* of the process, and so never stopped */
    js_value exception;      /* held while pending */
    const atomic_bool *halt; /* with `drain`, NULL unless the engine can be halted */
    js_value drain;
    struct call_limit *limits;  /* of the calls by js_call_until, innermost first */
    struct call_limit *reached; /* halts the engine until its call has returned */
    const js_sampler *sampler;
    struct {
        size_t size; /* 0 for none */
        void (*on_reached)(void);
        bool is_suspect;
    } heap_limit;
    struct {
        struct cell_allocator *allocator;
        void *structure; /* NULL until the self-check has passed */
        uint32_t structure_id;
        uint8_t mode; /* of a view whose buffer has a fixed length */
    } subviews;
    bool has_no_threads, expects_short_run;
} engine_state;

extern _Thread_local engine_state engine;

/* The end of an API call: its result, or NULL with what it threw made pending. */
static inline js_value result_or_throw(js_value result, js_value thrown)
{
    return thrown ? js_throw(thrown) : result;
}

static inline bool engine_is_halted(void)
{
    return engine.reached || (engine.halt && *engine.halt);
}

js_value engine_evaluate(JSContextRef context, js_value source, const char *url, int first_line);

/* Sets the watchdog for all that now needs it. The first call makes it. */
void halting_update(void);
/* Throws in the engine itself, as a native does when it returns. */
void halting_throw(void);
/* For long work in C, which the watchdog does not reach. True if it must end, and has thrown. */
bool halting_poll(void);
/* No microtask of this engine runs after this. */
void halting_abandon_microtasks(void);

void sampling_take(void);
void heap_limit_settle(void);
void *vm_members_heap(void); /* NULL if it cannot be found */

/* Calls the function that first touches the engine. If it cannot start, the process ends. */
void address_space_reserve(void (*start_engine)(void));

const char *chores_start(void);
/* In a fork. No other copy of the process may be running chores. */
const char *chores_renew(void);
void chores_stop(void);
void natives_stop(void);

#endif
