/*
 * The one observer of the main thread's loop. It adds what the loop cannot know (where in the
 * program a source was made, what it is for, the drain, the output), and tells any number of
 * listeners. As everywhere in GLib, lack of memory is fatal.
 */
#ifndef RONDO_WATCH_H
#define RONDO_WATCH_H

#include "call_stack.h"
#include "loop/embedding.h"

#include <glib.h>
#include <stdatomic.h>

/* Where a source can wait to run, beside the loop's phases. */
enum {
    QUEUE_NONE = -1,
    QUEUE_MAIN = RONDO_PHASE_CLOSE + 1, /* the script, beforeExit and exit */
    QUEUE_TICKS,
    QUEUE_MICROTASKS,
    QUEUE_TASKS, /* this and the rest are a browser's */
    QUEUE_FRAMES,
    QUEUE_IDLE = RONDO_PHASE_IDLE,
};

typedef enum { STAGE_CALLBACK, STAGE_TICKS, STAGE_MICROTASKS, STAGE_REJECTIONS } watch_stage;

/* A handle, a request or a task. Valid until the listeners have been told that it ended. */
typedef struct {
    uint64_t id; /* from 1, in order of making */
    rondo_source *source;
    /* The stack that it was made on, and what watch_origin_of made of that. Either may be NULL. */
    const call_stack *maker, *origin;
    char *detail;         /* an address, a path, a command, a delay; may be NULL */
    const char *function; /* the name of a task's callback, if the tracer gave it; interned */
    const atomic_bool *hears_outside; /* a port's: whether another thread speaks on it */
    uint64_t deadline_ms;             /* a timer's, by the loop's clock */
    uint64_t made_ns;                 /* by watch_now_ns */
    int queue;                        /* the one that it is in */
    struct tracked *tracked;          /* for the doctor */
} watched;

/* Any of the functions may be NULL. */
typedef struct {
    const char *module; /* of lib/, to be loaded before the program */
    /* The loop is new, and the engine has not started. */
    void (*on_start)(rondo_loop *loop);
    /* As the loop's observer is told. A new detail is a change too. */
    void (*on_notice)(rondo_notice notice, watched *subject, int64_t value);
    /* A part of the drain begins or, with STAGE_CALLBACK, the drain is over. */
    void (*on_stage)(watch_stage stage);
    /* True takes the output, which is then not written. */
    bool (*on_output)(int fd, const char *bytes, size_t size);
    /* The program is about to read the time. */
    void (*on_clock_read)(void);
    /* True spares the first turn its wait for a 1 ms timer. */
    bool (*hurries_first_turn)(void);
    /* How many milliseconds late a page's next frame is to be. */
    uint32_t (*delays_frame)(uint64_t due_ms);
    /* A schedule departs from the usual order, as the text says. */
    void (*on_departure)(const char *text);
    void (*on_exit)(int status);
    /* A synchronous call that may hold the thread for ever begins or ends, or output has been
     * written. */
    void (*on_blocking_call)(bool begins);
} watch_listener;

/* Before runtime_run, on its thread. The listener must outlive the run. */
void watch_add(const watch_listener *listener);

extern _Thread_local size_t watch_listener_count;

static inline bool watch_is_on(void)
{
    return __builtin_expect(watch_listener_count > 0, 0);
}

/* NULL for a hidden source. */
watched *watch_find(const rondo_source *source);
/*
 * The user's line behind `stack`, which is the current one and may be NULL: its own, or else the
 * one that queued the running tick, or else the origin of the running callback. Failing all, a
 * package's.
 */
const call_stack *watch_origin_of(const call_stack *stack);
/* The time spent so far on taking the stacks of new sources. From any thread. */
uint64_t watch_capture_ns(void);
/* An id from the same series, for what is no source: a tick or a microtask. */
uint64_t watch_new_id(void);
/* Listeners hear of a new source only with the next notice, once it has its name. This forces it.
 */
void watch_flush(void);

/* The loop's time, read so that a virtual clock does not move. One sets this to its own function.
 */
extern uint64_t (*watch_now_ns)(void);

/* ---- For the runtime and the bindings. These do nothing if nobody watches. ---- */

void watch_attach(rondo_loop *loop);
/* The listeners' modules, by index; NULL where there is none. */
const char *watch_module(size_t index);
/* What is made next does not come from the last callback. */
void watch_forget_origin(void);
/* Of the tick that begins. It stands until the next is set, or the ticks run out. */
void watch_set_tick_origin(const call_stack *origin);
/* For the source that is made next. */
void watch_name_function(const char *name);
void watch_describe(const rondo_source *source, const char *format, ...) G_GNUC_PRINTF(2, 3);
void watch_set_deadline(const rondo_source *timer, uint32_t delay_ms, uint64_t deadline_ms);
void watch_set_outside_flag(const rondo_source *port, const atomic_bool *flag);
bool watch_report_output(int fd, const char *bytes, size_t size);
void watch_report_clock_read(void);
bool watch_hurries_first_turn(void);
uint32_t watch_frame_delay_ms(uint64_t due_ms);
void watch_report_departure(const char *text);
void watch_report_exit(int status);
void watch_report_blocking_call(bool begins);
void watch_report_stage(watch_stage stage);

static inline void watch_enter_stage(watch_stage stage)
{
    if (watch_is_on())
        watch_report_stage(stage);
}

#endif
