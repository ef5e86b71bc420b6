/*
 * The loop, and what all its handles and requests have in common.
 *
 * A handle lives until it is closed; a request is one operation. The caller owns the memory of
 * both, and keeps it in place until the handle's close callback or the request's callback is
 * called. Fields under `private` are the loop's.
 *
 * An `int` result is 0 or a negative errno. Only the loop's thread may call a function, unless its
 * comment says otherwise.
 */
#ifndef RONDO_LOOP_H
#define RONDO_LOOP_H

#include <rondo/version.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What stands between these has C linkage, and is all that the libraries export. */
#ifdef __cplusplus
/* clang-format off */
#define RONDO_API_BEGIN _Pragma("GCC visibility push(default)") extern "C" {
#define RONDO_API_END } _Pragma("GCC visibility pop")
/* clang-format on */
#else
#define RONDO_API_BEGIN _Pragma("GCC visibility push(default)")
#define RONDO_API_END _Pragma("GCC visibility pop")
#endif

RONDO_API_BEGIN

typedef struct rondo_loop rondo_loop;
typedef struct rondo_handle rondo_handle;
typedef void rondo_close_fn(rondo_handle *handle);

typedef struct rondo_link {
    struct rondo_link *next, *previous;
} rondo_link;

/* Names an event by where it came from, which is the same in every run that reaches it. */
typedef struct {
    uint64_t callback; /* the id of the callback that began it; 0 before the first */
    uint32_t rank;     /* how many others that callback had begun */
} rondo_cause;

/* Whatever can call back. It is the first member of every handle and request. */
typedef struct {
    void *data;       /* the caller's; the loop never touches it */
    const char *name; /* its kind, such as "timer"; the caller may put a better one */
    rondo_loop *loop;
    rondo_cause cause;
    /* private */
    uint32_t runs, flags;
    rondo_link live;
} rondo_source;

struct rondo_handle {
    rondo_source source;
    /* private */
    const struct rondo_handle_kind *kind;
    rondo_close_fn *on_close;
    rondo_handle *next_closing;
};

/* Private: a descriptor's place in the poll and pending phases. */
typedef struct rondo_io {
    rondo_source *owner;
    void (*on_ready)(struct rondo_io *io, int events);
    rondo_link changed, pending;
    int fd;
    uint16_t wanted, registered;
    int16_t refusal;
    bool runs_last; /* after the rest of its poll batch */
} rondo_io;

typedef enum {
    RONDO_PHASE_TIMERS,
    RONDO_PHASE_PENDING,
    RONDO_PHASE_IDLE,
    RONDO_PHASE_PREPARE,
    RONDO_PHASE_POLL,
    RONDO_PHASE_CHECK,
    RONDO_PHASE_CLOSE
} rondo_phase;

typedef enum {
    RONDO_RUN_DEFAULT, /* until nothing is left, or rondo_loop_stop */
    RONDO_RUN_ONCE,    /* one turn, which may sleep */
    RONDO_RUN_NO_WAIT  /* one turn, which does not */
} rondo_run_mode;

int rondo_loop_create(rondo_loop **created);
/* -EBUSY while a handle is open or a request unfinished. */
int rondo_loop_destroy(rondo_loop *loop);

/* 1 if the loop is still alive, 0 if not, or a negative errno: -EDEADLK from its own callback. */
int rondo_loop_run(rondo_loop *loop, rondo_run_mode mode);
/* Ends the run when the current turn is over. */
void rondo_loop_stop(rondo_loop *loop);
/* It has an active referenced handle, an unfinished request or a handle that is closing. */
bool rondo_loop_is_alive(const rondo_loop *loop);

/* The time that timers count from: read before the timers phase and after each wait. */
uint64_t rondo_loop_now_ms(const rondo_loop *loop);
/* Reads the clock afresh, and returns it. */
uint64_t rondo_loop_update_time(rondo_loop *loop);
/* The clock itself, which leaves rondo_loop_now_ms alone. */
uint64_t rondo_loop_clock_ns(const rondo_loop *loop);
/* How long the loop has slept in the poll phase, in all. */
uint64_t rondo_loop_idle_ns(const rondo_loop *loop);

/* Visits each open handle and unfinished request, oldest first. `visit` may close handles. */
void rondo_loop_walk(rondo_loop *loop, void (*visit)(rondo_source *source, void *data), void *data);
/* If so, it may be cast to a rondo_handle. Otherwise it is a request. */
bool rondo_source_is_handle(const rondo_source *source);
bool rondo_source_keeps_alive(const rondo_source *source);

/*
 * Stops the handle now, and calls `on_close` (which may be NULL) in the close phase. Closing it
 * again does nothing.
 */
void rondo_close(rondo_handle *handle, rondo_close_fn *on_close);
/* A handle begins referenced, and so keeps the loop alive while it is active. It is no count. */
void rondo_ref(rondo_handle *handle);
void rondo_unref(rondo_handle *handle);
bool rondo_has_ref(const rondo_handle *handle);
/* It has been started and not stopped. */
bool rondo_is_active(const rondo_handle *handle);
/* From rondo_close on. */
bool rondo_is_closing(const rondo_handle *handle);

RONDO_API_END

#endif
