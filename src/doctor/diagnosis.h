/* What the doctor found: facts alone, which report/ puts into words. */
#ifndef RONDO_DOCTOR_DIAGNOSIS_H
#define RONDO_DOCTOR_DIAGNOSIS_H

#include "record/record.h"
#include "series.h"

#include <glib.h>
#include <rondo/loop.h>

#define NS_PER_MS UINT64_C(1000000)

/* The gravest first. */
typedef enum {
    FINDING_BLOCKED,
    FINDING_STARVED,
    FINDING_BACKLOG,
    FINDING_LEAK,
    FINDING_POOL,
    FINDING_UNREAD,
    FINDING_UNSETTLED,
    FINDING_ALIVE,
    FINDING_WAITING,
    FINDING_LOADING, /* always a note */
} finding_kind;

/* Why a finding is only a note. */
typedef enum {
    EXCUSE_NONE,
    EXCUSE_STARTING,       /* modules were loading */
    EXCUSE_SERVING,        /* a server at work, or what its clients had begun */
    EXCUSE_RUNNING,        /* the program goes on, so it has a right to be alive */
    EXCUSE_BYSTANDER,      /* it is alive beside a wait that never ends */
    EXCUSE_NOTHING_WAITED, /* a chain kept nothing from running */
    EXCUSE_NOT_THE_PROGRAM /* the engine's own work */
} finding_excuse;

typedef enum {
    BACKLOG_WRITES,
    BACKLOG_PUSHES,
    BACKLOG_ARRAY,
    BACKLOG_SOURCES,
    BACKLOG_OUTPUT,
} backlog_form;

/* How it is known that a wait never ends. */
typedef enum {
    WAIT_DRY,
    WAIT_ABANDONED,    /* nothing can reach its promise */
    WAIT_NOT_RELEASED, /* this and the rest are at a lock, and have holders */
    WAIT_DEADLOCK,
    WAIT_HOLDER_STUCK,
    WAIT_LOST_SLOT, /* a limiter's task failed, and no other began */
} wait_reason;

/* What nobody reads. */
typedef enum {
    UNREAD_RESPONSE,
    UNREAD_FETCHED,
    UNREAD_STDOUT,
    UNREAD_STDERR,
    UNREAD_AWAITED, /* a stream whose end is waited for */
    UNREAD_PIPED,   /* one that another is piped into */
} unread_form;

/* Callbacks, handles, requests or awaits of one kind, from one line. Its strings are interned. */
typedef struct {
    source_kind kind;
    const char *name; /* as in its record */
    /* Of the first: what it touches, or NULL, and a timer's delay. They are only for output. */
    const char *detail;
    bool is_timed;
    uint32_t delay_ms;
    const call_stack *origin; /* may be NULL */
    size_t count;
    uint64_t ns; /* the longest that one of them ran or waited */
} mention;

/* A process or a worker. All zeroes stand for the first process. */
typedef struct {
    actor_id number;
    int pid;
    const char *name; /* of its program's file; interned */
    bool is_worker, was_stopped;
} doctor_actor;

/* Either may be NULL: a file's hooks and top level belong to no case. */
typedef struct {
    const char *file, *name;
} test_place;

typedef struct {
    finding_kind kind;
    finding_excuse excuse;
    const call_stack *stack; /* its own frame is the place; NULL if there is none */
    source_kind source;  /* what the chain queues, what is alive or grows, or what held the pool */
    const char *subject; /* that source's name, or the program's own for what it called or fills */
    size_t count;
    uint64_t worst_ns, total_ns;
    uint64_t lost_ns; /* that the worst one's callback also held the loop, not busy; 0 if little */
    bool is_ongoing;
    bool is_unseen;   /* a stall, whose place is only the last that was seen before it */
    bool repeats;     /* of an interval, or a task that sets itself again */
    mention callback; /* that blocked or began the chain */
    GArray *related;  /* mentions: what waited, or for `alive` each one */
    struct {
        backlog_form form;
        bool is_in_bytes;
        uint64_t from, to, memory_from, memory_to;
        uint64_t last_step_ns; /* 0 if it stands even when the growth has stopped */
    } growth;
    unread_form unread;
    struct {
        wait_reason reason;
        const char *call; /* that asked the lock, as written; interned */
    } wait;
    GArray *holders; /* mentions of the calls that hold that lock, or NULL */
    struct {
        bool is_listeners;
        uint64_t bytes; /* that its entries hold, by an estimate */
    } leak;
    struct {
        size_t length, runs; /* the waits of its slowest run, and how often the loop was slow */
    } row;
    size_t threads; /* of the pool */
    doctor_actor actor;
    test_place test;
    bool is_left_over; /* it is alive, though its actor's tests are over */
    /* Another actor's comes in words, and with few of its facts: see report/told.h. */
    struct {
        const char *message, *advice, *text, *json;
    } told;
} finding;

/* A part of the run that was out of reach. */
typedef struct {
    enum { GAP_NOT_RONDO, GAP_KILLED, GAP_NO_ANSWER, GAP_TOO_MANY } reason;
    doctor_actor actor;
    const char *command; /* for GAP_NOT_RONDO; interned */
} doctor_gap;

typedef enum {
    ENDING_NONE,    /* asked for while the program runs */
    ENDING_STUCK,   /* the same, unasked, as a callback does not return */
    ENDING_DRY,     /* the loop ran dry */
    ENDING_EXIT,    /* process.exit, or an uncaught error */
    ENDING_SUICIDE, /* it sent itself a fatal signal */
    ENDING_TIMEOUT,
    ENDING_INTERRUPT,
} run_ending;

/* Where time goes, beside the loop's phases. */
enum { TIME_IN_SCRIPT = RONDO_PHASE_CLOSE + 1, TIME_IDLE, TIME_PLACES };

enum { DELAY_RESOLUTION_MS = 10 };

typedef struct {
    uint64_t elapsed_ns, spent_ns[TIME_PLACES];
    uint64_t turns, callbacks;
    double utilization;
    /* Between the beats of a timer of DELAY_RESOLUTION_MS; 0 if it never beat. */
    uint64_t delay_p50_ns, delay_p99_ns, delay_max_ns;
    uint64_t memory_bytes;
} run_summary;

/* One await of the user's, during which the loop slept. */
typedef struct {
    uint64_t start_ns, ns;   /* the start counts from that of the run */
    const call_stack *place; /* never NULL */
    mention on;              /* the source whose callback ended it */
} timed_wait;

/* All the waits at one await, on one kind of source. */
typedef struct {
    const call_stack *place;
    mention on; /* of the first */
    size_t count;
    uint64_t ns;
} await_total;

enum { MOST_AWAITED = 5 };

/* Time that the loop could not turn for. */
typedef struct {
    const call_stack *stack; /* may be NULL */
    enum {
        BLOCKED_AT_WORK,
        BLOCKED_LOADING,
        BLOCKED_ELSEWHERE /* in stacks too light to keep */
    } use;
    uint64_t ns;
} blocked_stack;

typedef struct {
    GPtrArray *findings, *notes; /* each with the worst first */
    GArray *slowest;             /* mentions */
    GArray *waits;               /* timed_wait, by start: of a long run, the longest */
    GArray *blocked;             /* blocked_stack, the heaviest first */
    const run_series *series;    /* to be read while the doctor's lock is held */
    GArray *gaps;
    size_t unlisted_gaps;
    GArray *awaited; /* await_total, the largest first */
    run_summary summary;
    run_ending ending;
    int status; /* the program's if it ended by itself, or the number of the signal that ended it */
} diagnosis;

GPtrArray *findings_new(void);
/* Appends a copy, which has its own `related`, and returns it. */
finding *findings_add(GPtrArray *findings, const finding *model);
/* The one of the same kind, excuse, subject and line, which is added if there is none. One
 * producer can fill several buffers in a row, so a backlog's subject is not compared. */
finding *findings_get(GPtrArray *findings, const finding *model);

/* Counts it with those of its kind and line. */
void mentions_add(GArray *mentions, mention added);
void mentions_sort(GArray *mentions);

/* Takes over `all`, and sorts it into findings and notes. */
void diagnosis_take_findings(diagnosis *self, GPtrArray *all);
void diagnosis_clear(diagnosis *self);

#endif
