/*
 * A schedule is a short list of departures from the baseline, an order that no load on the machine
 * can change: pool work runs one step at a time before each poll, what is ready runs oldest source
 * first, and callbacks take no time. Of several processes and workers, the oldest that has work
 * runs until it would sleep (turns.h).
 *
 * Events are named by keys (identity.h), which are never 0.
 */
#ifndef RONDO_SCHEDULE_H
#define RONDO_SCHEDULE_H

#include "cuts.h"
#include "record/shared_memory.h"
#include "subject.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DEFAULT_MAX_DELAY_MS = 100, MAX_DELAY_LIMIT_MS = 86400000 };
/* The tests of a suite share the runs of a search, but a saved schedule is one test's. */
enum { MAX_TEST_DEPARTURES = 32, MAX_DEPARTURES = 1024 };

typedef enum {
    /*
     * Holds: of a whole actor, before a callback or a synchronous call; of a pool request's first
     * step, a later one, or its callback; or of a handle's event.
     */
    LATE_ACTOR,
    LATE_START,
    LATE_STEP,
    LATE_FINISH,
    LATE_EVENT,
    /* Stalls: time passes as a callback begins, as it ends, or after it has set a timer. */
    LATE_CALLBACK,
    SLOW_CALLBACK,
    PAUSE,
    LATE_WAKE,    /* an idle wait ends after its timer is due */
    EARLY_TURN,   /* the first turn begins without waiting for a 1 ms timer */
    LATE_FRAME,   /* a page's rendering step comes after its time */
    EARLY_ACTOR,  /* a child or a worker takes no time to start */
    SPLIT_READ,   /* a read takes only the first part of what was sent */
    SHORT_WRITE,  /* a socket has room for only the first part of a write */
    EARLY_CLICK,  /* a page's user is quicker than usual */
    LATE_ARRIVAL, /* a click, or the response to a page's fetch, comes later than usual */
    EARLY_START,  /* pool requests start before a synchronous call of the callback that made them */
    DEPARTURE_KIND_COUNT
} departure_kind;

typedef struct {
    const char *name;           /* in schedules and traces */
    unsigned dullness;          /* 0 for the kinds that most often show a race */
    const char *verb, *usually; /* of a hold: what its subject does, and what it does unheld */
} departure_row;

extern const departure_row departure_kinds[DEPARTURE_KIND_COUNT];

static inline bool is_hold(departure_kind kind)
{
    return kind <= LATE_EVENT;
}

static inline bool is_cut(departure_kind kind)
{
    return kind == SPLIT_READ || kind == SHORT_WRITE;
}

/* Subjects are interned, here and in arrivals. */
typedef struct {
    departure_kind kind;
    uint32_t ms; /* how long a stall lasts, or a hold at the most */
    uint64_t key;
    uint64_t test;                /* the key of the test file or case that it is in, or 0 */
    const event_subject *subject; /* what has the key must be alike */
    uint64_t until;               /* unless 0, a hold ends just after this event */
    const event_subject *until_subject;
    bool is_outside; /* it holds an arrival, so in a replay the list of those does its work */
    /* For the text alone: which of its equals each is, from 1; 0 if it is the only one. */
    unsigned ordinal, until_ordinal;
    uint32_t bytes; /* of a cut: the size of the first part */
    cut_place cut;  /* for the text alone */
} departure;

/*
 * Where something from outside the run was let in. An actor's run is cut into stretches, and each
 * test file or case begins one. The first actor's first is 0.
 */
typedef struct {
    uint64_t key;
    const event_subject *subject;
    uint64_t stretch;
    uint64_t position; /* how many of the program's callbacks had run in that */
    uint64_t time_ns;  /* since that began */
    uint32_t size;     /* of the read, if it was one */
} arrival;

typedef struct {
    departure departures[MAX_DEPARTURES];
    size_t departure_count;
    uint32_t max_delay_ms;
    /* As in version 1 of the format: one thread is steered, and all its sources are the program's.
     */
    bool is_flat;
    /*
     * In a replay, outside events come where they came before: to the last of each stretch, and in
     * stretch 0 until `end_position` callbacks have run.
     */
    bool is_replay;
    uint64_t end_position;
    const arrival *arrivals;
    size_t arrival_count;
    int64_t start_date_ms; /* what Date.now() begins at */
    bool has_seed;         /* for Math.random */
    uint32_t seed;
    memory_name story; /* where the run is to tell it (story.h), unless the pid is 0. Never saved */
} schedule;

static inline bool schedule_has(const schedule *plan, departure_kind kind, uint64_t key)
{
    for (size_t i = 0; i < plan->departure_count; i++)
        if (plan->departures[i].key == key && plan->departures[i].kind == kind)
            return true;
    return false;
}

/* The same departures, for a run in which outside events come when they will. */
static inline schedule schedule_without_arrivals(schedule plan)
{
    plan.is_replay = false;
    plan.arrivals = NULL;
    plan.end_position = plan.arrival_count = 0;
    return plan;
}

/* Folds a value into a running hash. */
static inline uint64_t hash_add(uint64_t hash, uint64_t value)
{
    hash = (hash + value + 1) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

#endif
