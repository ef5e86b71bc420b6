/* An account's lines and files, as reports show them. Each text is valid UTF-8, and for g_free. */
#ifndef RONDO_EXPLORE_PLACES_H
#define RONDO_EXPLORE_PLACES_H

#include "account.h"

/* From the present folder, if it lies in that. */
char *shown_path(const char *path);
/* "src/app.js:3" */
char *frame_to_text(const account *self, const story_frame *frame);
/* That line of its file or, by `offset`, one near it. NULL if there is none. */
char *frame_source(const account *self, const story_frame *frame, int offset);
/* The line in the outermost package, as the inner ones are most often wrappers; or NULL. */
const story_frame *package_frame_of(const operation *of);
/* The user's innermost line, or else that. */
const story_frame *frame_of_operation(const operation *of);

/* "fs.readFile", "the 25 ms timer" */
char *operation_name(const operation *of);
/* "fs.readFile (src/app.js:3)" */
char *operation_to_text(const account *self, const operation *of);
/* The files or the peer; NULL if there is none. */
char *operation_touches(const account *self, const operation *of);

#endif
