/* The options that steer a run, for every command that makes one. */
#ifndef RONDO_CLI_TIME_OPTIONS_H
#define RONDO_CLI_TIME_OPTIONS_H

#include "options.h"
#include "schedule/run_log.h"
#include "schedule/schedule_file.h"

extern const option time_options[];

/*
 * Steers the program that this process, or a child that it forks, is about to run. A schedule adds
 * its options to the line, and its program if the line has none: `tables` and `words` are what the
 * line was parsed from. False if it has reported a problem.
 */
bool time_options_apply(command_line *line, const option *const *tables, char **words);

/* Whether such a child has found, and said, that the schedule no longer fits. */
bool time_options_have_misfit(void);

/* In such a child: it runs the schedule's program in the baseline's order. */
void time_options_keep_baseline(void);

/* The file that --schedule named, once the options have been applied. */
const schedule_file *time_options_schedule(void);

/* Where its program runs, or NULL if the line named a program of its own. */
const char *time_options_folder(void);

/* Before time_options_apply: if the schedule says which test fails, the run is to keep a log. */
void time_options_want_log(void);
/* That log, or NULL. */
const run_log *time_options_log(void);

#endif
