/* Backlogs: buffers and queues that keep growing. */
#ifndef RONDO_DOCTOR_GROWTH_H
#define RONDO_DOCTOR_GROWTH_H

#include "diagnosis.h"

/* One spell in which something has grown. It begins zeroed, but for the first four members. */
typedef struct {
    backlog_form form;
    source_kind source;  /* for BACKLOG_SOURCES */
    const char *subject; /* never freed */
    bool is_in_bytes;
    uint64_t began_ns, from, memory_from;
    uint64_t last_turn, turns;
} growth;

/*
 * Told each time that it has grown by a tenth. `additions` counts those that ignored backpressure.
 * True if it is a backlog by now, which growth_blame is then to be told.
 */
bool growth_step(growth *self, uint64_t size, uint64_t additions);
void growth_blame(const growth *self, uint64_t size, const call_stack *producer);

/* The tasks or requests of one kind that one line has made and that still wait. */
struct crowd *crowd_join(const source_record *source);
void crowd_leave(struct crowd *self);

void growth_note_output_wait(const call_stack *writer, uint64_t ns);
void growth_diagnose_output(GPtrArray *findings, uint64_t now_ns);

/* False for a queue that has since stopped growing. */
bool growth_still_stands(const finding *found, run_ending ending, uint64_t now_ns);

#endif
