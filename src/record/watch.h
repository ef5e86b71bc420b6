/*
 * The one observer of a thread's loop. It keeps a record of each source, adds what else the
 * loop cannot know (the drain, the output), and tells any number of listeners. They only observe:
 * see steer.h. As everywhere in GLib, lack of memory is fatal.
 */
#ifndef RONDO_WATCH_H
#define RONDO_WATCH_H

#include "loop/embedding.h"
#include "record.h"
#include "steer.h"
#include "test_event.h"

#include <glib.h>

/* Where a source can wait to run, beside the loop's phases. */
enum {
    QUEUE_NONE = -1,
    QUEUE_MAIN = RONDO_PHASE_CLOSE + 1, /* the script, beforeExit and exit */
    QUEUE_TICKS,
    QUEUE_MICROTASKS,
    QUEUE_TASKS, /* this and the rest are a browser's */
    QUEUE_FRAMES,
    QUEUE_IDLE = RONDO_PHASE_IDLE,
};

typedef enum { STAGE_CALLBACK, STAGE_TICKS, STAGE_MICROTASKS, STAGE_REJECTIONS } watch_stage;

/* Any of the functions may be NULL. */
typedef struct {
    const char *module; /* of lib/, to be loaded before the program */
    /* The loop is new, and the engine has not started. */
    void (*on_start)(rondo_loop *loop);
    /* As the loop's observer is told. A new resource is a change too. */
    void (*on_notice)(rondo_notice notice, source_record *subject, int64_t value);
    /* A part of the drain begins or, with STAGE_CALLBACK, the drain is over. */
    void (*on_stage)(watch_stage stage);
    /* True takes the output, which is then not written. */
    bool (*on_output)(int fd, const char *bytes, size_t size);
    void (*on_exit)(int status);
    /* A synchronous call that may hold the thread for ever begins or ends, or output has been
     * written. */
    void (*on_blocking_call)(bool begins);
    /* A worker that is ending waits for a worker of its own to end. */
    void (*on_last_wait)(void);
    void (*on_test)(const test_event *event);
    /* An await or a `then` goes on, that began to wait when `requests` was `since`. `waiter` may be
     * NULL. Only while `wants_resumed` is set. */
    void (*on_resumed)(const call_stack *waiter, double since);
    /* A port is about to post a message. The tag that this gives, if not 0, comes with it to the
     * thread that takes it. For one listener only. */
    uint64_t (*on_send)(void);
    void (*on_receive)(uint64_t tag);

    /* A tool that follows children and workers hands each a ticket, by which it finds its way in.
     */
    const char *ticket_variable; /* in a child's environment */
    /* A child or a worker is about to start. Returns its ticket, for g_free, or NULL for none. */
    char *(*on_launch)(bool is_worker);
    /* Gives the descriptor that a child is to get in place of standard output or error. */
    int (*on_inherit)(const char *file, int fd);
    /* The child that got the last ticket has this pid, or has not started and this is an errno. */
    void (*on_child)(int pid, const char *command);
    /* On a worker's new thread, before its runtime starts. It calls watch_add. */
    void (*in_worker)(const char *ticket);
    /* The last thing that a worker's thread does. */
    void (*on_thread_end)(void);
} watch_listener;

enum { MAX_LISTENERS = 6 };

/* For each listener that gave one. */
typedef struct {
    size_t count;
    const watch_listener *givers[MAX_LISTENERS];
    char *texts[MAX_LISTENERS];
} launch_tickets;

/* Before runtime_run, on its thread. The listener must outlive the run. */
void watch_add(const watch_listener *listener);

extern _Thread_local size_t watch_listener_count;

static inline bool watch_is_on(void)
{
    return __builtin_expect(watch_listener_count > 0, 0);
}

/* NULL for a hidden source. */
source_record *watch_find(const rondo_source *source);
/*
 * The user's line behind `stack`, which is the current one and may be NULL: its own, or else the
 * one that began the running job, or else the origin of the running callback. Failing all, a
 * package's.
 */
const call_stack *watch_origin_of(const call_stack *stack);
/* Whether a call on `stack`, which is the current one and may be NULL, is a runner's work. */
bool watch_is_runners_call(const call_stack *stack);
/* The thread's main program is a runner, so all that no line of the user's leads to is its work. */
void watch_set_runner(void);
bool watch_is_runner(void);
/* Whether its callback is running, and not the drain after that. */
bool watch_is_calling_back(const source_record *record);
/* The full name of the test case whose context is running, or NULL; interned. */
const char *watch_present_test(void);
/* An id from the same series, for what is no source: a tick or a microtask. */
uint64_t watch_new_id(void);
/* Listeners hear of a new source only with the next notice, once it has its name. This forces it.
 */
void watch_flush(void);

/* ---- For the runtime and the bindings. These do nothing if nobody watches. ---- */

void watch_attach(rondo_loop *loop);
/* The listeners' modules, by index; NULL where there is none. */
const char *watch_module(size_t index);
/* What is made next does not come from the last callback. */
void watch_forget_origin(void);

/* Who began some code. A Context of lib/ carries it across ticks, awaits and `then`. 0 is none. */
typedef struct {
    double origin; /* a stack's number */
    double parent; /* a record's id */
    double test;   /* a GQuark */
} lineage;

/* lib/internal/record/origins.js writes the first, and reads the second. */
typedef struct {
    lineage present, found;
    double wants_resumed; /* while it is not 0, lib/ calls watch_report_resumed */
    double requests;      /* the listener of on_resumed counts them and their replies here */
} shared_lineages;

shared_lineages *watch_lineages(void);
/* Sets `found`, for a job that the running code queues. */
void watch_find_lineage(void);

/* For the source that is made next. */
void watch_name_function(const char *name);
/* What the source touches. The record takes a copy. */
void watch_set_resource(const rondo_source *source, source_role role,
                        const source_resource *touched);
void watch_set_timer(const rondo_source *timer, timer_facts facts);
void watch_set_outside_flag(const rondo_source *port, const atomic_bool *flag);
bool watch_report_output(int fd, const char *bytes, size_t size);
/* See on_inherit. */
int watch_descriptor_for_child(const char *file, int fd);
void watch_report_exit(int status);
void watch_report_blocking_call(bool begins);
void watch_report_stage(watch_stage stage);
void watch_report_last_wait(void);
void watch_report_test(const test_event *event);
/* `waiter` may be NULL. False if it is no line of the user's. */
bool watch_report_resumed(const call_stack *waiter, double since);
uint64_t watch_report_send(void);
void watch_report_receipt(uint64_t tag);

/* Whether a listener goes along into children and workers. */
bool watch_follows_launches(void);
launch_tickets watch_report_launch(bool is_worker);
/* These two free the tickets. `pid` may be a negative errno. */
void watch_report_child(launch_tickets *tickets, int pid, const char *command);
void watch_drop_tickets(launch_tickets *tickets);
/* On a worker's thread, first and last. */
void watch_enter_worker(const launch_tickets *tickets);
void watch_end_thread(void);

static inline void watch_enter_stage(watch_stage stage)
{
    if (watch_is_on())
        watch_report_stage(stage);
}

#endif
