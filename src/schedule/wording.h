/* Subjects and departures in the user's terms, by the words in record/kinds.h. The caller frees
 * each. */
#ifndef RONDO_SCHEDULE_WORDING_H
#define RONDO_SCHEDULE_WORDING_H

#include "schedule.h"

/* As a schedule's file names it: "fs.readFile (cache.js:15)", "25 ms timer (cache.js:22)". */
char *subject_to_label(const event_subject *about);
/* For a sentence: "the exit of the 2nd child (run.js:4)". An ordinal of 0 is left out. */
char *subject_to_text(const event_subject *about, unsigned ordinal);
/* "fs.readFile (cache.js:15) finishes after the 25 ms timer (cache.js:22)". */
char *departure_to_text(const departure *taken);

#endif
