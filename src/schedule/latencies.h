/*
 * How long servers took over each request. The runs of a search share it, so that they agree on
 * the time of each reply, and only the first waits to learn that none is coming.
 */
#ifndef RONDO_LATENCIES_H
#define RONDO_LATENCIES_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { LATENCY_UNKNOWN, LATENCY_SILENT, LATENCY_TIMED } latency_state;

typedef struct {
    _Atomic uint64_t key;
    _Atomic latency_state state;
    _Atomic uint32_t ms;   /* 0 for a prompt reply */
    _Atomic uint32_t size; /* of the reply */
    atomic_bool varies;    /* in some order of the requests, it took much longer */
} latency;

/* For the parent of many runs, before it forks. As in GLib, lack of memory is fatal. */
void latencies_share(void);
/* In each actor. */
void latencies_start(bool is_first);

/* NULL if there is none. */
latency *latencies_find(uint64_t key);
/* The one with that key, or a new one. NULL if there is no room, or no search. */
latency *latencies_add(uint64_t key);

#endif
