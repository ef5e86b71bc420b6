/* What is kept of a run that has ended. */
#ifndef RONDO_EXPLORE_RUN_RESULT_H
#define RONDO_EXPLORE_RUN_RESULT_H

#include "schedule/run_log.h"

#include <glib.h>

enum { STATUS_HUNG = 124, MAX_KEPT_OUTPUT = 16 << 20 };

typedef enum {
    HANG_NONE,
    HANG_TIMED_OUT,
    HANG_STUCK,    /* it waits, and nothing that it began can wake it */
    HANG_SPINNING, /* it has used far more processor time than the baseline */
} hang_kind;

typedef struct {
    schedule plan; /* with the arrivals that this run had, so that it can be replayed */
    int status;    /* 128 and a signal's number if that killed it */
    int signal;
    hang_kind hang;
    GBytes *output, *errors; /* the last MAX_KEPT_OUTPUT bytes of each */
    log_entry *log;
    size_t log_count;
    bool is_log_partial, has_checkpoint;
    logged_test *tests;
    size_t test_count;
    run_note *notes;
    size_t note_count;
    gint64 wall_us, processor_us;
} run_result;

void run_result_free(run_result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(run_result, run_result_free)
/* Fills in all that comes from the log, and the plan's arrivals. */
void run_result_copy_log(run_result *result, const run_log *log);
bool run_result_has_note(const run_result *result, note_kind kind);
/* Whether two runs have the same status, or hang alike. */
bool run_results_end_alike(const run_result *a, const run_result *b);

#endif
