/*
 * Names what happens in an actor, so that another run finds it again. An event's key is a hash of
 * its chain of causes. The chain starts anew at each test file and case, and leaves out the
 * runner's own work, so a key survives another pool, a cold cache and changes to other tests.
 */
#ifndef RONDO_IDENTITY_H
#define RONDO_IDENTITY_H

#include "launches.h"
#include "record/watch.h"
#include "run_log.h"

#define FIRST_WAIT_KEY UINT64_C(1)

/* An actor, a test file or a test case: where chains of causes begin. */
typedef struct {
    uint64_t key;
    uint64_t test;       /* the file or case that it belongs to, or 0 */
    uint32_t rank;       /* how many chains have begun in it */
    uint32_t stalled_ms; /* its stalls share one longest delay */
    bool is_open, is_case;
} scope;

/* `by` started this actor; it is NULL for the first. */
void identity_start(launch *by);
/* Before anything else hears of the notice. For RONDO_NOTICE_ENTER, returns the callback's key. */
uint64_t identity_notice(rondo_notice notice, source_record *record, int64_t value);
/* Returns the scope that has opened or closed. */
scope *identity_note_test(const test_event *event);
/* The key and the owner of a child or a worker that the running code is about to start. */
launch identity_of_launch(bool is_worker);

/* A runner's source is never held, logged or named. */
bool identity_is_runners(const rondo_source *source);
/* Whether only a runner's code can be running: it has opened no test file. */
bool identity_is_between_tests(void);
/* The latest that is open. */
scope *identity_present_scope(void);
/* The open case that wrote to it last, or the scope that it was made in, or else the present one.
 */
scope *identity_scope_of(const rondo_source *source);

/* The running code writes to a socket. Of cases that run at once, the reply belongs to its own. */
void identity_note_write(const rondo_source *source, bool is_users);

/* The key of a source's next step or event, and the end of that. */
uint64_t identity_next_key(const rondo_source *source, log_type type);
void identity_count(const rondo_source *source, log_type type);
/* Whether it has had none of that type. */
bool identity_is_first(const rondo_source *source, log_type type);

#endif
