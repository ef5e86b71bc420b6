/* The callbacks of one run, what caused each, and which they are in another run of the program. */
#ifndef RONDO_COMPARE_HISTORY_H
#define RONDO_COMPARE_HISTORY_H

#include "trace/report/trace_reader.h"

/* One step of the run. Its strings are empty where unknown. */
typedef struct callback callback;
struct callback {
    uint64_t step;
    uint64_t event; /* the number of its `run` */
    uint64_t key;   /* its twin in another run has the same */
    source_kind kind;
    const char *kind_name, *label;
    uint64_t phase, phase_began_us; /* phases are numbered through the run */
    uint64_t item_id;               /* items are numbered as they are made */
    uint64_t delay_ms, due_us;      /* a timer's */
    bool is_beat;                   /* an interval's, after its first */
    bool is_job;                    /* part of a drain */
    bool is_io;                     /* a handle's or a request's */
    bool has_own_code, keeps_alive, threw, reported_rejection;
    const callback *cause; /* the step that made it or, for a job, queued it; may be NULL */
    const callback *task;  /* itself or, for a job, the one that it follows */
};

typedef struct history history;

history *history_new(void);
void history_free(history *self);
/* Takes each event of the trace. It uses the items' marks. */
void history_follow(history *self, const trace_event *event);

/* Each of these may give NULL. Steps count from 1. */
const callback *history_step(const history *self, uint64_t step);
const callback *history_last(const history *self);
/* These two take a callback of another run, or NULL. */
const callback *history_twin(const history *self, const callback *foreign);
const callback *history_canceller(const history *self, const callback *foreign);

#endif
