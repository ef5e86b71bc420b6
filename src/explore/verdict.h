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
/* "fails when ..." */
char *finding_explanation(const search *done, const finding *found);
/* "test/cart.js > cart > adds" */
char *test_title(const logged_test *test);
/* Without colours. It is whole if `test` is in the run of `found`, which may be NULL. */
char *test_message(const logged_test *test, const finding *found);

#endif
