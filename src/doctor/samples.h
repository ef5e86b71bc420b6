/* Samples of where the program is, taken while one callback and its drain go on for long. */
#ifndef RONDO_DOCTOR_SAMPLES_H
#define RONDO_DOCTOR_SAMPLES_H

#include "diagnosis.h"
#include "engine/engine.h"
#include "record/watch.h"

typedef enum {
    AT_WORK,
    AT_START_OF_MODULE, /* the top level of a module that is being loaded, or what that calls */
    AT_LOADER,          /* finding, reading and compiling a module */
    AT_OWN_LOADING,     /* rondo's own modules, and the doctor's rewriting */
} sample_activity;

typedef struct {
    const call_stack *stack; /* NULL if none of the program's code was running */
    /* The line that led there, which is the user's if any cause was. May be NULL. */
    const call_stack *origin;
    uint64_t ns;  /* the busy time since the last one */
    uint64_t job; /* changes when the drain is seen to have moved on */
    sample_activity activity;
    bool is_unseen; /* the time of a stall whose stack could not be read; the rest is older */
    /* Where a tick or microtask was queued about then, and its kind; NULL if none was seen. */
    const call_stack *queuer;
    source_kind queued;
} sample;

/* Shared with lib/internal/doctor/chains.js. */
typedef struct {
    int32_t wants_queuer, last_await;
    int32_t asked; /* counts the calls of samples_ask */
    uint32_t turn;
} chain_flags;

void samples_start(void);
uint64_t samples_interval_ns(void);
/* From any thread: has one taken as the running native returns. */
void samples_ask(void);

/* These take the lock if they need it. */
void samples_note_stage(watch_stage stage);
void samples_note_turn(void);
/* `queue_marker` queues a microtask, which calls samples_note_progress. */
chain_flags *samples_open_chains(js_value queue_marker);
void samples_note_progress(void);

/* The number for a sample taken now. */
uint64_t samples_job(void);

#endif
