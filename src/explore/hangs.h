/* Whether a run hangs. It is not charged for waiting for a processor, nor for filling a cache. */
#ifndef RONDO_EXPLORE_HANGS_H
#define RONDO_EXPLORE_HANGS_H

#include "runner.h"

typedef struct {
    gint64 start_us;
    /* As of the last look. */
    gint64 looked_us, processor_us;
    size_t progress, test_count;
    gint64 last_test_us; /* the run's age when its latest test began */
    /* Since the run last made progress. */
    gint64 charged_us, spun_us, stuck_us;
} hang_watch;

/* For the processes below `keeper`. `watch` begins zeroed but for its start. */
hang_kind hang_find(hang_watch *watch, const runner *limits, pid_t keeper, const run_log *log);

/* The time limit for runs like this one. */
double hang_timeout_s(const run_result *baseline);

#endif
