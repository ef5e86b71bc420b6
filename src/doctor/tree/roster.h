/*
 * The memory that all the actors of a run share: who has joined, what was launched, and each
 * one's latest report. Any of them may be killed at any moment, so nobody waits for a lock in it.
 */
#ifndef RONDO_DOCTOR_ROSTER_H
#define RONDO_DOCTOR_ROSTER_H

#include "doctor/diagnosis.h"
#include "record/shared_memory.h"

#include <pthread.h>

enum { ROSTER_SIZE = 1 << 15, ROSTER_NAME_SIZE = 80 };

typedef struct {
    actor_id parent;
    guint place; /* roster_place of the line that made it */
    bool is_runners;
    atomic_bool has_started, was_joined;
    char command[ROSTER_NAME_SIZE];
} roster_launch;

typedef struct {
    pthread_mutex_t life; /* held by its thread, so that the kernel tells of its death */
    atomic_bool is_enrolled;
    atomic_bool expects_end, has_ended; /* it has reported for a signal, and for the last time */
    atomic_bool runs_program;           /* it is no runner, or has run a test */
    uint32_t launch;
    int pid;
    bool is_worker;
    char name[ROSTER_NAME_SIZE];
    _Atomic run_ending question;
    _Atomic uint32_t asked, answered;
    /* The low bit of `version` picks the whole report, while the other may be half written. */
    _Atomic uint32_t version;
    struct {
        uint32_t start, capacity, size;
    } reports[2];
} roster_actor;

typedef struct {
    uint64_t blocked_ns;
    bool has_colour;
    char folder[PATH_MAX];
    _Atomic uint32_t last_actor, last_launch, used_bytes;
    _Atomic uint32_t alarms; /* counts the times that an actor was found stuck */
    atomic_bool is_full;
    roster_actor actors[ROSTER_SIZE];    /* the first process is MAIN_ACTOR, and leaves it empty */
    roster_launch launches[ROSTER_SIZE]; /* from 1 */
    char bytes[64 << 20];
} shared_roster;

extern shared_roster *roster;

/* False with errno set. */
bool roster_make(void);
bool roster_join(memory_name name);
memory_name roster_name(void);

/* These two give a number, or 0 if the roster is full. */
uint32_t roster_add_launch(actor_id parent, const call_stack *origin, bool is_runners);
actor_id roster_enrol(uint32_t launch, bool is_worker);
/* On the thread that enrolled. */
void roster_leave(roster_actor *self);

actor_id roster_last_actor(void);
uint32_t roster_last_launch(void);
/* The same for one line in any process; 0 for NULL. */
guint roster_place(const call_stack *stack);
doctor_actor roster_describe(actor_id number);
bool roster_is_living(roster_actor *actor);

void roster_publish(roster_actor *self, const char *report);
/* NULL if it has made none; for g_free. */
char *roster_read(const roster_actor *actor);

/* Has the living report, and waits a while for them: all, or only the workers of this process. */
void roster_ask(run_ending ending, bool is_for_own_workers);

#endif
