/*
 * The doctor watches a thread's program from inside its process. That thread collects, and a second
 * one (monitor.c) can report at any moment, even when the first is stuck. They share their state
 * (patient.h) and one lock, which guards every file of this folder.
 */
#ifndef RONDO_DOCTOR_H
#define RONDO_DOCTOR_H

#include "diagnosis.h"
#include "lock.h"
#include "patient.h"

enum { DOCTOR_GOES_ON = -1 };

typedef struct {
    uint64_t blocked_ns;
    bool is_worker;
    double timeout_s;       /* 0 for none */
    const char *entry_file; /* its real path; NULL if the program is no file */
    /* Called on either thread. For an ending that is one, it gives the status to exit with, or
     * DOCTOR_GOES_ON. */
    int (*report)(const diagnosis *found);
} doctor_settings;

/* On a new patient's thread (tree/tree.c). The settings must outlive it. 0 or a negative errno. */
int doctor_start(const doctor_settings *settings);

const doctor_settings *doctor_get_settings(void);
/* What has been found in callbacks that are over. */
GPtrArray *doctor_findings(void);

/* These take the lock themselves. */
void doctor_report_so_far(run_ending ending);
void doctor_finish(run_ending ending, int status);
/*
 * Finishes between two turns, since a running timer is not alive though it may be about to be. It
 * wakes the loop, which finishes before it next sleeps.
 */
void doctor_finish_soon(run_ending ending, int status);
/* Unless the loop has done so by now. */
void doctor_finish_overdue(void);

#endif
