/*
 * The actors of a steered run are the threads that have a loop: each process's first, and its
 * workers. One at a time holds the baton, and only that one runs. This is the table of them, and
 * how the baton moves; turns.h decides who gets it.
 */
#ifndef RONDO_ACTORS_H
#define RONDO_ACTORS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* What an actor that has nothing to run is waiting for. Times are virtual; UINT64_MAX is never. */
typedef struct {
    uint64_t wake_ns;
    bool is_deaf;            /* nothing but that time ends the wait */
    bool holds_clock;        /* a replay wants an arrival before any time passes */
    bool has_programs_timer; /* the program, and not only its runner, waits for a time */
    bool has_something_coming;
    /* Something outside may answer: the program, its runner, or a synchronous call. */
    bool awaits_outside, runner_awaits_outside, blocks_on_outside;
    bool is_listening, has_own_peers, has_addon;
} actor_wait;

typedef enum {
    ACTOR_NONE,
    ACTOR_JOINING,
    ACTOR_WAITING,
    ACTOR_CHOOSING, /* who is next */
    ACTOR_RUNNING,
} actor_state;

typedef struct {
    _Atomic actor_state state;
    _Atomic uint32_t bell;
    pid_t pid, tid;
    uint32_t launch;  /* which started it, from 1; 0 for the first actor */
    bool is_programs; /* the program started it, and not a runner */
    bool is_restless; /* it was still at work when it lost the baton, or its addon always is */
    actor_wait wait;
    uint64_t idle_round; /* the last in which it found nothing to run */
} actor;

enum { MAX_ACTORS = 1024 };

/* Adds the calling thread, at any time. The first gets the baton. False if there is no room. */
bool actors_join(uint32_t launch, bool is_programs);
/* The calling actor is now in a fork of its process. */
void actors_note_new_process(void);
/* Removes it or, as the process ends, all of its threads, and passes the baton on. */
void actors_leave(bool ends_process);
/* Removes those that were killed. */
void actors_forget_ended(void);

actor *actors_self(void);
/* Begins with NULL, and ends with it. */
actor *actors_next(actor *previous);
bool actors_include_process(pid_t pid);
/* Also if it has ended. */
bool actors_have_included_process(pid_t pid);
/* Whether the program has, by now, a child or a worker that is an actor. */
bool actors_include_programs(void);
/* The others took the baton, as it was blocked in a call. It may be running by now. */
bool actor_is_away(const actor *one);

bool actors_hold_baton(void);
/* Gives the baton to `next`, unless that is NULL, and returns when it comes back. */
void actors_await_baton(actor *next);

/* Another process is starting or ending, or has been sent a signal. From any actor. */
void actors_note_commotion(void);
bool actors_take_commotion(void);

/* Gives up the baton before a call that blocks until another actor has run. */
void actors_step_away(void);

#endif
