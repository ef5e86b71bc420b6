/* What every report calls a source of callbacks. The caller frees each string, and makes it safe.
 */
#ifndef RONDO_REPORT_SOURCE_WORDS_H
#define RONDO_REPORT_SOURCE_WORDS_H

#include "record/kinds.h"

#include <stddef.h>

/* Each text but `name` may be NULL or empty. */
typedef struct {
    const char *name;     /* as in its record: "timer", "fs.readFile" */
    const char *detail;   /* as record_detail gives it */
    const char *function; /* its callback's name */
    const char *place;    /* "app.js:12" */
    bool is_built_in;
} source_facts;

/* As a heading: "10 ms timer retry() (app.js:12)", "fs.stat a.txt", "await microtask main()". */
char *source_title(source_facts source);
/* In a list: "tcp server (:80) from app.js:12", "3 × timer from app.js:12". */
char *source_in_list(source_facts source, size_t count);
/* Of one that a schedule calls `label`: "the exit of the 2nd child (run.js:4)". 0 is no ordinal. */
char *source_in_sentence(const char *name, source_role role, const char *label, unsigned ordinal);

#endif
