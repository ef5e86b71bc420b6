/* Searches a program's legal orders for one that fails. */
#ifndef RONDO_EXPLORE_SEARCH_H
#define RONDO_EXPLORE_SEARCH_H

#include "findings.h"
#include "strategy.h"

typedef enum {
    VERDICT_NONE_FOUND,
    VERDICT_FOUND,
    VERDICT_FAILS_BY_DEFAULT,
    VERDICT_DOES_NOT_REPEAT, /* the baseline ended otherwise when it was run again: see `repeat` */
    VERDICT_NO_TESTS,        /* the command is a test runner, and no test ran */
    VERDICT_INTERRUPTED,     /* before anything was found */
    VERDICT_STOPPED,         /* by an error: see the runner */
} search_verdict;

typedef struct {
    GBytes *output;
    int status;
    bool has_hung;
    size_t count;
} outcome;

typedef struct search search;
struct search {
    runner *runs;
    const char *strategy_name; /* NULL for the default */
    size_t budget;             /* SIZE_MAX if only time limits it */
    double time_limit_s;       /* 0 for none */
    uint32_t max_delay_ms, seed;
    shard share;
    bool compares_outputs;
    bool guesses_hangs;
    bool is_further; /* it looks past the bound of another search */
    void (*on_progress)(const search *self);

    /* The results. */
    search_verdict verdict;
    gint64 began_us;
    size_t run_count, random_count;
    size_t runs_to_find; /* how many there had been at the latest find */
    bool is_out_of_time;
    size_t unconfirmed_count; /* runs that stood out, but not when they were repeated alone */
    bool is_exhausted;        /* it ran to its end, and nothing is uncovered */
    run_notes *uncovered;     /* the gaps of all its runs */
    size_t covered_level;     /* every schedule with up to this many departures was tried */
    GArray *outcomes;
    run_result *baseline, *repeat;
    GPtrArray *findings;
    GArray *long_delays; /* of long_delay */
    /* Of logged_test: those that fail in the baseline, and those that did when it was repeated. */
    GArray *failing_tests, *unsteady_tests;
    bool has_tests_left; /* that are in none of those lists */
};

static inline bool search_is_of_suite(const search *self)
{
    return self->baseline && self->baseline->test_count > 0;
}

static inline double search_elapsed_s(const search *self)
{
    return (double)(g_get_monotonic_time() - self->began_us) / G_USEC_PER_SEC;
}

void search_run(search *self);
void search_close(search *self);

#endif
