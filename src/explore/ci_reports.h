/* What a search found, in the formats that CI services read. The caller frees the text. */
#ifndef RONDO_EXPLORE_CI_REPORTS_H
#define RONDO_EXPLORE_CI_REPORTS_H

#include "search.h"

/* A case for each test, or one for a program that has none. */
char *verdict_to_junit(const search *done, const char *program);
/* Workflow commands, which GitHub Actions shows beside the lines that they name. */
char *verdict_to_annotations(const search *done, const char *program);

#endif
