/* What reports call the things in a trace. The caller frees each string, and makes it safe. */
#ifndef RONDO_TRACE_WORDING_H
#define RONDO_TRACE_WORDING_H

#include "trace_reader.h"

/* "10 ms timer retry()", "fs.stat a.txt", "await microtask main()" */
char *wording_of_item(const trace_item *item);
/* "app.js:12", or nothing. */
char *wording_of_place(trace_place at);
/* Both of those: "10 ms timer (app.js:12)". */
char *wording_of_placed_item(const trace_item *item);
/* "Uncaught TypeError: ...", for an `error`. */
char *wording_of_error(const trace_event *event);
/* "worker 2" */
char *wording_of_actor(const trace_lane *actor);
/* "status 0", for an `actor-end`. */
char *wording_of_actor_end(const trace_event *event);
/* "test adds a note: failed", for a `test`. */
char *wording_of_test(const trace_event *event);
/* Why the run or its trace ended, for an `exit` or a `cut`. */
char *wording_of_ending(const trace_event *event);

#endif
