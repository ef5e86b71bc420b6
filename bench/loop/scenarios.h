/* The scenarios that each loop library runs, in the way that its own manual suggests. */
#ifndef RONDO_BENCH_SCENARIOS_H
#define RONDO_BENCH_SCENARIOS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    TIMER_COUNT = 1000000,
    TURN_COUNT = 2000000,
    MESSAGE_COUNT = 200000,
    WAKE_COUNT = 50000,
    JOB_COUNT = 500000,
    JOBS_IN_FLIGHT = 64,
    MESSAGE_SIZE = 64,
};

/* Connected, non-blocking TCP sockets, some of which have a message on its way. */
typedef struct {
    int *fds;
    size_t count;
} sockets;

typedef struct {
    void (*timers)(void);      /* start TIMER_COUNT, and run until all have fired */
    void (*turns)(void);       /* turn TURN_COUNT times with an idle hook */
    void (*echo)(sockets all); /* send back what is read, MESSAGE_COUNT times in all */
    void (*wake_ups)(void);    /* two threads' loops wake each other WAKE_COUNT times each */
    void (*jobs)(void);        /* run JOB_COUNT empty jobs on the pool; NULL with no pool */
} library;

extern const library on_rondo, on_libuv, on_libev;

/* Up to 100 ms, in no order. */
static inline unsigned delay_of_timer(size_t index)
{
    return (unsigned)(index * 2654435761U >> 8) % 100;
}

/* Both end the run if something has failed. */
void require(bool holds, const char *what);
void *allocate(size_t count, size_t size);

#endif
