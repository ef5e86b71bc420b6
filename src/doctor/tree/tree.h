/*
 * The doctor in a tree of processes and workers. Each of these actors is a patient with a diagnosis
 * of its own. All but the first are members: they put theirs in the roster when they end, when they
 * are asked and when they have news, and the first process makes one report of them all.
 */
#ifndef RONDO_DOCTOR_TREE_H
#define RONDO_DOCTOR_TREE_H

#include "doctor/doctor.h"

/* Carries findings between actors, as report/told.h does. */
typedef struct {
    char *(*write)(const diagnosis *found, const char *folder, bool has_colour, uint64_t now_ns);
    uint64_t (*read)(const char *text, doctor_actor teller, GPtrArray *findings);
    void (*forget)(void);
} tree_courier;

/* For the first process, before runtime_run and on its thread. 0 or a negative errno. */
int doctor_start_tree(const doctor_settings *settings, const tree_courier *given,
                      const char *folder, bool has_colour);
/* Before runtime_run. It does nothing unless a watched process has started this one. */
void doctor_join_tree(const tree_courier *given);

/* ---- For this folder and the one above ---- */

const tree_courier *tree_get_courier(void);
bool tree_is_member(void);
/* A worker did not end by running dry. */
bool tree_was_terminated(void);
/* Leaves in `all` what this actor is to report. The first process adds what the others found. */
void tree_complete(GPtrArray *all, diagnosis *found);
/* For a member's monitor. True if it was asked, and has answered by `report`. */
bool tree_answer(void (*report)(run_ending ending, int status));
/* For the first's: whether a member has been found stuck since the last call. */
bool tree_has_alarm(void);

#endif
