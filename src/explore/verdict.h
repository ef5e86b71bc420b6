/* Tells what a search found, to a person or as JSON. */
#ifndef RONDO_EXPLORE_VERDICT_H
#define RONDO_EXPLORE_VERDICT_H

#include "search.h"

/* The caller frees the text. */
char *verdict_to_text(const search *done, const char *program, bool has_colour);
char *verdict_to_json(const search *done);

/* Parts of those, for other formats. */
const char *verdict_name(const search *done);
char *finding_to_text(const search *done, const finding *found, const char *program);

#endif
