/* The ways in which the loops differ, each with how to tell it from two runs. */
#ifndef RONDO_COMPARE_LOOP_RULES_H
#define RONDO_COMPARE_LOOP_RULES_H

#include "transcript.h"

/* One of two runs at a point. The line and the callback may be NULL. */
typedef struct {
    const transcript *run;
    const transcript_line *line;
    const callback *callback;
} parting_side;

/* The rule that has one run print this line and the other that, whatever the order; or NULL. */
const char *loop_rule_of_lines(parting_side node, parting_side other);
/* The rule that has each run take its callback first, though both could be next; or NULL. */
const char *loop_rule_of_order(parting_side node, parting_side other);

#endif
