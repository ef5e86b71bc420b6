/* The loops that a program can run under. All that differs between them is a row of one table. */
#ifndef RONDO_ORDERING_H
#define RONDO_ORDERING_H

#include "page.h"
#include "timers.h"

typedef struct {
    const char *name;        /* as --loop takes it */
    const char *boot_module; /* sets up the globals, and exports runMain */
    rondo_turn_order turn_order;
    const timer_rules *timers; /* under a page, these serve lib/ alone */
    const page_rules *page;    /* NULL for a Node */

    bool drains_between_immediates;
    /* Whether a throw from a batch's last immediate has the next batch run at once. */
    bool throw_takes_next_batch;
    /*
     * V8 posts a task about once for each time that its young heap fills, and Node drains after
     * each as the first poll ends. This is how many Node's own start-up posts. What a program adds
     * depends on the sizes of V8's objects, so no rule can give it. docs/event-loop.md has the
     * measurement.
     */
    int collector_tasks;

    /* lib/ gets these as binding('startup').ordering. */
    const char *unhandled_rejections; /* a mode in lib/internal/rejections.js */
    bool snapshots_rejections;
    bool interval_survives_throw;
    bool whole_file_is_one_request;
} ordering;

/* By the --loop among a program's flags. NULL if it names none of the table's. */
const ordering *ordering_chosen_by(const runtime_flag *flags);

/* That of the calling thread's program. */
const ordering *runtime_ordering(void);

#endif
