/*
 * What a steered run did, and so where another could depart from it. A parent shares it with its
 * child.
 */
#ifndef RONDO_RUN_LOG_H
#define RONDO_RUN_LOG_H

#include "schedule.h"

#include <stdatomic.h>

enum { MAX_LOG_ENTRIES = 100000, LOG_LABEL_SIZE = 96 };

typedef enum {
    LOG_STEP,     /* a step of a pool request ran. It can be held */
    LOG_EVENT,    /* poll let something through, whose callbacks follow. It can be held */
    LOG_CALLBACK, /* a callback began */
    LOG_CHOICE,   /* a departure that is no hold would have changed something here */
    LOG_DEPARTED, /* a departure took effect */
    LOG_RELEASED, /* a hold ended */
} log_type;

typedef struct {
    log_type type;
    departure_kind kind; /* of the departure that could be made here */
    uint64_t key;        /* of the last two types: the index of the departure */
    uint64_t position, time_ns;
    uint64_t age_rank; /* of its source */
    uint32_t poll;     /* how many poll phases had begun */
    uint32_t ms;       /* a choice: how long the stall is */
    uint32_t size;     /* of an arrival */
    bool is_outside;   /* an event: it is an arrival */
    bool has_rival;    /* an event: a timer, an immediate or something outside could overtake it */
    bool is_unmet;     /* a release: time ran out before the event that the hold waited for */
    bool is_users;     /* its source was made outside node_modules */
    char label[LOG_LABEL_SIZE];
} log_entry;

typedef struct {
    size_t count;
    /* It ran out of room, or there were more stalls to choose from than it lists. */
    bool is_partial;
    /* Nothing that the program began can wake it. It can be read while the run goes on. */
    atomic_bool is_stuck;
    log_entry entries[MAX_LOG_ENTRIES];
} run_log;

/* Memory that survives a fork and the child's crash. NULL with errno set. */
run_log *run_log_open(void);
void run_log_close(run_log *log);

/* NULL if `log` is, or is full. The entry is zeroed but for its type and key. */
log_entry *run_log_add(run_log *log, log_type type, uint64_t key);

#endif
