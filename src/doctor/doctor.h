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

typedef struct {
    uint64_t blocked_ns;
    double timeout_s;       /* 0 for none */
    const char *entry_file; /* its real path; NULL if the program is no file */
    /* Called on either thread. For an ending that is one, its result is the process's status. */
    int (*report)(const diagnosis *found);
} doctor_settings;

/* Before runtime_run, on its thread. The settings must outlive the run. 0 or a negative errno. */
int doctor_start(const doctor_settings *settings);

/* ---- For this folder and the doctor's binding ---- */

const doctor_settings *doctor_get_settings(void);
/* What has been found in callbacks that are over. */
GPtrArray *doctor_findings(void);

/* These three take the lock themselves. */
void doctor_report_so_far(run_ending ending);
_Noreturn void doctor_finish(run_ending ending, int status);
/*
 * Finishes between two turns, since a running timer is not alive though it may be about to be. It
 * wakes the loop, which finishes before it next sleeps.
 */
void doctor_finish_soon(run_ending ending, int status);

#endif
