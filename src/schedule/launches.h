/*
 * The children and workers that a run's actors have started. A child that is rondo joins as an
 * actor, also through a shell. Any other process is an outsider: nothing steers it, but the run can
 * wait until it has come to rest, so that how long it computes does not show.
 */
#ifndef RONDO_LAUNCHES_H
#define RONDO_LAUNCHES_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    bool is_runners, is_worker;
    pid_t starter_tid;
    uint64_t key;         /* names it in every run */
    uint64_t lineage_key; /* of the nearest actor above it that a program started, or 0 */
    uint64_t test;        /* the one that it belongs to, or 0 */
    pid_t pid;
    uint32_t actor_count; /* how many have begun */
    /* private */
    bool has_actor, has_outsider, has_had_outsider, is_restless, is_over;
} launch;

/* The line that made a launch. */
typedef struct {
    uint32_t number;
    int line;
    char file[1016];
} launch_place;

/* Returns its number, from 1, or 0 if there have been too many. `file` may be NULL. */
uint32_t launches_add(launch planned, const char *file, int line);
/* NULL if it has none, or was very long ago. */
const launch_place *launches_place(uint32_t number);
/* How many actors of its sort its test's launches have begun, up to and with this one. */
uint32_t launches_count_actors(uint32_t number);
/* Whether the program started the calling actor, or has started another from it that still runs. */
bool launches_have_company(void);
/* NULL if there is none of that number. */
launch *launches_get(uint32_t number);
/* The process is there now or, with a negative pid, could not be started. */
void launches_note_pid(uint32_t number, pid_t pid);
/* Any process may call this, before it becomes an actor of that launch. */
void launches_note_actor(uint32_t number);

/* Whether actors decide all that this child does, as of the last settling. */
bool launches_is_inside(pid_t pid);
/* Whether an outsider lives, which may yet start an actor. */
bool launches_have_outsider(void);

/*
 * Waits until what is starting has joined, what is ending has ended, and who is away is at rest.
 * True if a process has started, ended or had a signal.
 */
bool launches_settle(void);
/* Also waits for outsiders and addons' threads. True if any has stirred since the last call. */
bool launches_settle_all(void);

#endif
