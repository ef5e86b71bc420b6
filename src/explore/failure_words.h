/* What every format of report says of a failure. Each text is valid UTF-8, and for g_free. */
#ifndef RONDO_EXPLORE_FAILURE_WORDS_H
#define RONDO_EXPLORE_FAILURE_WORDS_H

#include "search.h"

char *text_of(GBytes *bytes);
/* Without colours. */
char *plain_text_of(GBytes *bytes);
/* Its standard error, without colours or the runtime's frames. */
char *errors_of(const run_result *result);

/* "fails", "hangs": a literal. */
const char *verb_of(const search *done, const finding *found);
/* "fails when ..." */
char *finding_explanation(const search *done, const finding *found);
/* "test/cart.js > cart > adds" */
char *test_title(const logged_test *test);
/* Without colours. It is whole if `test` is in the run of `found`, which may be NULL. */
char *test_message(const logged_test *test, const finding *found);

#endif
