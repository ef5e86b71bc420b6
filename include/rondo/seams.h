/*
 * The three places where a loop can be steered and watched. Each is a table of functions that the
 * loop copies and calls on its own thread, with `data` first. NULL restores the default.
 */
#ifndef RONDO_SEAMS_H
#define RONDO_SEAMS_H

#include <rondo/loop.h>
#include <rondo/work.h>

RONDO_API_BEGIN

/* ---- The clock. All its functions are required. ---- */

typedef struct {
    void *data;
    uint64_t (*now_ns)(void *data);
    /*
     * Lets `timeout_ms` pass (-1: for ever) unless rondo_loop_collect finds events first. Returns
     * a negative errno if that failed.
     */
    int (*wait)(void *data, rondo_loop *loop, int timeout_ms);
    /* Lets the time pass with no events, as for a chooser's stall. */
    void (*sleep)(void *data, uint64_t duration_ns);
} rondo_clock;

void rondo_loop_set_clock(rondo_loop *loop, const rondo_clock *clock);

/* For a clock's `wait`: gathers events, in real time. Returns how many, or a negative errno. */
int rondo_loop_collect(rondo_loop *loop, int timeout_ms);

/* ---- The chooser. Any of its functions may be NULL. ---- */

typedef struct {
    rondo_source *source;
    /* private */
    void *token;
    int events;
} rondo_ready;

typedef struct {
    void *data;
    /*
     * Reorders `ready` and returns how many of the first run now. The rest are offered again in the
     * next poll, which does not sleep. It is asked of each poll batch, and then of the wake-ups and
     * of the finished work, which stand together in the batch as one source named "wake-ups".
     */
    size_t (*order)(void *data, rondo_ready *ready, size_t count);
    /* True keeps the poll phase waiting for something that is not in `ready` yet. */
    bool (*must_wait)(void *data, const rondo_ready *ready, size_t count);
    /*
     * Takes over from the pool's threads; set it before any work is submitted. Before each poll the
     * loop runs one step of the work returned, and asks again, until it gets NULL.
     */
    rondo_work *(*next_step)(void *data, rondo_work *const *started, size_t count);
    /* How many bytes the next read may take, up to `capacity`. 0 ends this event's reads. */
    size_t (*read_limit)(void *data, rondo_source *source, size_t capacity);
    /* How long to sleep before a callback, as if the machine were busy. */
    uint64_t (*stall_ns)(void *data, rondo_source *source);
} rondo_chooser;

void rondo_loop_set_chooser(rondo_loop *loop, const rondo_chooser *chooser);

/* ---- The observer ---- */

typedef enum {
    RONDO_NOTICE_TURN,    /* a turn begins */
    RONDO_NOTICE_PHASE,   /* value: the rondo_phase that begins */
    RONDO_NOTICE_SLEEP,   /* value: poll's time-out in ms, or -1 for none */
    RONDO_NOTICE_WAKE,    /* value: how many events poll found */
    RONDO_NOTICE_MADE,    /* this and the rest have a source */
    RONDO_NOTICE_CHANGED, /* a handle was started, stopped, referenced or unreferenced */
    RONDO_NOTICE_QUEUED,  /* value: the rondo_phase in which it is ready to run */
    RONDO_NOTICE_ENTER,   /* its callback begins; value: that callback's id */
    RONDO_NOTICE_LEAVE,   /* the innermost callback is over; no source, as it may be gone */
    RONDO_NOTICE_ENDED    /* its last callback is running, and may free it */
} rondo_notice;

typedef struct {
    void *data;
    void (*notice)(void *data, rondo_notice notice, rondo_source *source, int64_t value);
} rondo_observer;

void rondo_loop_set_observer(rondo_loop *loop, const rondo_observer *observer);

RONDO_API_END

#endif
