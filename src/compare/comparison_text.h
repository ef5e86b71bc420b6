/* Three runs as text: their output in columns, and why they part. */
#ifndef RONDO_COMPARE_COMPARISON_TEXT_H
#define RONDO_COMPARE_COMPARISON_TEXT_H

#include "parting.h"

enum { LOOP_COUNT = 3 };

typedef struct {
    transcript *runs[LOOP_COUNT];     /* Node's is the first */
    parting partings[LOOP_COUNT - 1]; /* of each of the others from it */
} comparison;

/* A `width` of 0 is that of a file or a pipe. The caller frees the text. */
char *comparison_to_text(const comparison *compared, int width, bool has_colour);

#endif
