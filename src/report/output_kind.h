/* Tells rondo's own output, which a command may replace, from every other file. */
#ifndef RONDO_REPORT_OUTPUT_KIND_H
#define RONDO_REPORT_OUTPUT_KIND_H

#include <stdbool.h>

typedef enum { OUTPUT_TRACE, OUTPUT_REPORT, OUTPUT_PAGE, OUTPUT_SCHEDULE } output_kind;

/* Such as "a trace". */
const char *output_kind_name(output_kind kind);

/*
 * Whether nothing is lost by replacing what `path` leads to: it is missing, empty, or output of
 * this kind. If not, errno is EEXIST, or says why it could not be read.
 */
bool output_may_replace(const char *path, output_kind kind);

#endif
