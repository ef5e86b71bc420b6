/*
 * What a steered run did, and so where another could depart from it. explore shares it with
 * all the actors of the run. A runner's own work is not in it.
 */
#ifndef RONDO_RUN_LOG_H
#define RONDO_RUN_LOG_H

#include "record/shared_memory.h"
#include "record/test_event.h"
#include "run_effects.h"
#include "schedule.h"
#include "touch.h"

#include <stdatomic.h>

enum { MAX_LOG_ENTRIES = 100000, MAX_LOGGED_TESTS = 50000 };

typedef enum {
    LOG_STEP,     /* a step of a pool request ran. It can be held */
    LOG_EVENT,    /* poll let something through, whose callbacks follow. It can be held */
    LOG_CALLBACK, /* a callback began */
    LOG_WAIT,     /* a synchronous call came back from waiting for something outside */
    LOG_CHOICE,   /* a departure that is no hold would have changed something here */
    LOG_DEPARTED, /* a departure took effect */
    LOG_RELEASED, /* a hold ended */
    LOG_TOUCH,    /* a synchronous call that cannot be held touched a resource */
} log_type;

typedef struct {
    log_type type;
    departure_kind kind; /* of the departure that could be made here */
    uint64_t key;        /* of LOG_DEPARTED and LOG_RELEASED: the index of the departure */
    uint64_t position;   /* how many callbacks had begun, in all actors */
    uint64_t time_ns;
    uint64_t test;       /* the key of the test file or case that it belongs to, or 0 */
    uint64_t age_rank;   /* of its source; no two have the same */
    uint64_t cause_rank; /* that of the source whose callback made the source, or the call */
    uint32_t actor;      /* 0 for the first */
    uint32_t poll;       /* it rises with each poll phase of an actor */
    struct {
        uint64_t stretch, position, time_ns;
    } came;        /* of an arrival */
    uint32_t ms;   /* a choice: how long the stall is */
    uint32_t size; /* of an arrival, or of a cut's first part */
    cut_place cut;
    bool is_moot;    /* a choice: it has turned out to change nothing */
    bool is_outside; /* an event: it is an arrival */
    bool has_rival;  /* an event: a timer, an immediate or something outside could overtake it */
    bool is_unmet;   /* a release: time ran out before the event that the hold waited for */
    bool is_users;   /* its source was made outside node_modules */
    bool is_call;    /* a synchronous one, which has no source */
    touch touched;
    event_subject subject;
} log_entry;

/* The program goes on after a wait as it does in a callback, and no schedule can hold either. */
static inline bool resumes_program(const log_entry *entry)
{
    return entry->type == LOG_CALLBACK || entry->type == LOG_WAIT;
}

static inline bool is_arrival(const log_entry *entry)
{
    return entry->is_outside || entry->type == LOG_WAIT;
}

typedef enum {
    /* Gaps: what could change the outcome, and was not varied. They are reported in this order. */
    NOTE_TESTS_ELSEWHERE, /* a runner started a Node that is not rondo */
    NOTE_CHILD,
    NOTE_ACTORS, /* what a child or a worker that is steered can share with the rest */
    NOTE_ADDON,
    NOTE_PEER,
    NOTE_STRANGER, /* whoever is at the other end of a FIFO, a pipe or a terminal */
    NOTE_DATAGRAM,
    NOTE_READ,
    NOTE_WRITE,
    NOTE_RESUMPTION, /* a paused request could have gone on between two synchronous calls */
    NOTE_DELAY,
    NOTE_COLLECTOR,
    NOTE_MATH_RANDOM,
    NOTE_RANDOM_BYTES,
    NOTE_CROWD, /* more stalls to choose from than the log lists */
    /* Gaps that the search finds. */
    NOTE_FULL_LOG,
    NOTE_TOO_DEEP,
    NOTE_ADDED_UP, /* a run failed, but not by the departures of any one test */
    NOTE_UNREPEATED,
    NOTE_RUNS_LEFT,
    /* No gaps. */
    NOTE_MISSING_API,
    NOTE_TESTS_WANTED,
    NOTE_TEST_RAN,
    NOTE_RUNNERS_TIMER, /* one of `ms` has run out */
    NOTE_KIND_COUNT
} note_kind;

static inline bool is_gap(note_kind kind)
{
    return kind <= NOTE_RUNS_LEFT;
}

enum { MAX_NOTES_OF_A_KIND = 32, NOTE_TEXT_SIZE = 160, NOTE_FILE_SIZE = 1024 };

/* Any text may be empty, or cut within a character. */
typedef struct {
    note_kind kind;
    int line;
    uint64_t ms;                  /* the delay that it would take */
    event_subject subject, rival; /* the source that it is about; what that timer could overtake */
    char detail[NOTE_TEXT_SIZE];  /* a command, an address, an API */
    char package[NOTE_TEXT_SIZE]; /* the one that wants an API */
    char file[NOTE_FILE_SIZE];
} run_note;

typedef struct {
    size_t count;
    run_note notes[MAX_NOTES_OF_A_KIND * NOTE_KIND_COUNT];
} run_notes;

/* Keeps one note of a kind for each line, but each missing API. */
void run_notes_merge(run_notes *known, const run_note *note);
/* The first of that kind, or NULL. */
const run_note *run_notes_find(const run_notes *known, note_kind kind);

/* A test file, or a case in one. Any text may be cut within a character. */
typedef struct {
    uint64_t key;
    test_outcome outcome; /* if it ran more than once, the last */
    size_t told_at;       /* how many entries the log had when that was told */
    char file[256];       /* from the run's folder */
    char name[512];       /* empty for a file */
    char message[4096];
} logged_test;

typedef struct {
    memory_name name;
    size_t count, test_count;
    uint64_t end_position; /* for a schedule's field of that name */
    /* It ran out of room, or there were more stalls to choose from than it lists. */
    bool is_partial;
    bool has_checkpoint; /* it came to a place from which other runs could be forked */
    /* Nothing that the program began can wake it. It can be read while the run goes on. */
    atomic_bool is_stuck;
    run_notes notes;
    run_effects effects;
    log_entry entries[MAX_LOG_ENTRIES];
    logged_test tests[MAX_LOGGED_TESTS]; /* in order of beginning */
} run_log;

/* Memory that survives a fork and the child's crash. NULL with errno set. */
run_log *run_log_open(void);
void run_log_close(run_log *log);

/* NULL if `log` is, or is full. The entry is zeroed but for its type and key. */
log_entry *run_log_add(run_log *log, log_type type, uint64_t key);
/* The one with that key, or else a new one. NULL if `log` is, or is full. */
logged_test *run_log_test(run_log *log, uint64_t key);

#endif
