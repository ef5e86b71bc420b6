/* One line on standard error, if that is a terminal: the runs so far, their rate, the time left. */
#ifndef RONDO_EXPLORE_PROGRESS_LINE_H
#define RONDO_EXPLORE_PROGRESS_LINE_H

#include "search.h"

void progress_line_show(const search *state);
void progress_line_clear(void);

#endif
