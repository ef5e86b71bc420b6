/* Writes the notes of a run that explore makes, each with its place in the program. */
#ifndef RONDO_RUN_NOTES_H
#define RONDO_RUN_NOTES_H

#include "schedule/launches.h"
#include "schedule/run_log.h"

/* For each actor. The log must outlive the run. */
void run_notes_start(const schedule *plan, run_log *log);

/* These do nothing in any other run. */

/* A note at the line that is running. */
void run_notes_add(note_kind kind, const char *detail);
/*
 * The same for a function that may be called very often. With `callee`, it counts only if that is
 * what the program itself is calling, and not lib/ on its behalf.
 */
void run_notes_add_call(note_kind kind, const char *detail, const char *callee);
void run_notes_add_random_bytes(void);
/* A synchronous child has ended. */
void run_notes_add_child(const char *command, int pid);

/* The program has started the calling actor there. `place` may be NULL. */
void run_notes_add_actor(const launch_place *place);

#endif
