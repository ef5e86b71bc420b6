/* Where a run under another loop parts from the run under Node's, and by which rule. */
#ifndef RONDO_COMPARE_PARTING_H
#define RONDO_COMPARE_PARTING_H

#include "loop_rules.h"

typedef enum {
    RUNS_SAME,
    RUNS_UNFINISHED, /* both were cut, and are the same until then */
    RUNS_DIFFERENT,
} parting_verdict;

typedef enum {
    CAUSE_AT_LINE,
    CAUSE_EARLIER, /* an earlier choice, from which the lines' order follows */
    CAUSE_LIKELY,  /* the first choice that differs, with nothing to tie the lines to it */
} parting_cause;

typedef struct {
    parting_verdict verdict;
    size_t line_index;
    parting_side node, other;
    const char *rule; /* NULL if none is recognised */
    parting_cause cause;
    parting_side earlier_node, earlier_other; /* unless the cause is at the line */
    bool is_same_callback;                    /* it printed both lines */
} parting;

parting parting_of(const transcript *node, const transcript *other);
/*
 * Moves two sides, which begin with no callback, to the first callbacks of the program that are
 * not twins. Returns the one of `node` just before those, or NULL.
 */
const callback *parting_first_choice(parting_side *node, parting_side *other);

#endif
