/* The two sides of a race, and what led to each, read from the story of a run that failed. */
#ifndef RONDO_EXPLORE_ACCOUNT_H
#define RONDO_EXPLORE_ACCOUNT_H

#include "explain.h"
#include "schedule/story.h"

typedef struct operation operation;
struct operation {
    const story_operation *told;
    event_subject subject;
    const operation
        *cause; /* in whose callback it was made; NULL if that is no work of the program's */
    /* When its first and last system calls ran, for comparing; 0 if none did. */
    uint64_t first_step, last_step;
    const log_entry *callback; /* its first */
    bool is_cut;               /* a stream whose bytes came or went in parts */
};

typedef enum {
    PATTERN_NONE,
    PATTERN_UNAWAITED,
    PATTERN_CHECK_THEN_ACT,
    PATTERN_LOST_UPDATE,
    PATTERN_SLEEP,
    PATTERN_TIME_OUT,
    PATTERN_READ_AS_MESSAGE,
    PATTERN_WRITE_AS_SENT,
} race_pattern;

/* What one departure swapped. Any operation may be NULL. A cut has only `late`: its stream. */
typedef struct {
    const operation *late, *early;
    const operation *parting; /* the last that led to both */
    bool is_parting_earlier;  /* it is no part of their test, and only came before that */
    bool is_cut;
    race_pattern pattern;
    char *advice; /* what the run shows and its mend, in words */
} race_sides;

typedef struct {
    const story *told;
    const run_result *run;
    operation *operations;
    size_t count;
    race_sides *races; /* one for each departure */
    size_t race_count;
} account;

/* Runs a plan alone, as runner_run_alone does. `*told` is for story_free; NULL with no memory. */
run_result *run_for_story(runner *runs, const schedule *plan, story **told);
void story_free(story *told);

/* Takes `told`, the story of `run`. Both runs must outlive the account. */
account *account_new(story *told, const run_result *run, const run_result *baseline,
                     const explanation *why);
void account_free(account *self);

static inline const char *account_text(const account *self, story_text text)
{
    return self->told->texts + text;
}

/* Whether `earlier` is `later`, or among its causes. */
bool leads_to(const operation *earlier, const operation *later);
/* The first operations on files that it led to, itself included. */
GPtrArray *followers_of(const account *self, const operation *leader);

#endif
