/* The doctor's own record of each handle, request and task, which the monitor may read too. */
#ifndef RONDO_DOCTOR_SOURCES_H
#define RONDO_DOCTOR_SOURCES_H

#include "diagnosis.h"
#include "record/watch.h"

#include <sys/queue.h>

typedef struct tracked {
    TAILQ_ENTRY(tracked) link;
    /* Of this, the monitor may read what never changes: its stacks and `made_ns`. */
    const source_record *record;
    const char *name;
    char *detail;
    const char *test_file;
    rondo_work *work;    /* NULL for another kind */
    struct crowd *crowd; /* while it is counted in one */
    uint64_t deadline_ms;
    uint32_t delay_ms;
    source_kind kind;
    int8_t queue;
    bool is_handle, is_timed;
    bool keeps_alive;
    bool is_for_client; /* it comes, at any remove, from a server's callback */
    bool repeats;       /* an interval, or a task that sets itself again */
} tracked;

void sources_start(void);
void sources_add(source_record *subject);
void sources_update(const source_record *subject);
void sources_note_entry(const source_record *subject, uint64_t now_ns);
void sources_remove(tracked *source);

const tracked *sources_oldest(void);

/* Oldest first. */
#define FOR_EACH_SOURCE(name)                                                                      \
    for (const tracked *(name) = sources_oldest(); (name); (name) = TAILQ_NEXT(name, link))

mention source_mention(const tracked *source, uint64_t ns);
/* Until the first timer or client, the program is starting. */
bool sources_are_starting(void);
/* Whether the running callback comes from a server's, and whether any client has been heard. */
bool sources_run_for_client(void);
bool sources_have_served(void);
/* Whether a client has been heard of late. */
bool sources_are_serving(uint64_t now_ns);
/* Whether the program has left anything for the loop to do. */
bool sources_expect_turn(void);
/* Adds those that are ready to run, having waited `most_ns` at most. */
void sources_list_waiting(GArray *mentions, uint64_t most_ns);
void source_list_if_waiting(const tracked *source, GArray *mentions, uint64_t now_ns,
                            uint64_t most_ns);
/* Adds what keeps the loop alive. */
void sources_diagnose(GPtrArray *findings, run_ending ending, uint64_t now_ns);

#endif
