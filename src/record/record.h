/*
 * The one record of a source of callbacks, which every tool reads. It holds facts and no display
 * text: record_detail words them. watch.h makes the records, and tells of them.
 */
#ifndef RONDO_RECORD_H
#define RONDO_RECORD_H

#include "call_stack.h"
#include "kinds.h"

#include <rondo/loop.h>
#include <stdatomic.h>

/* Each says which fields of a resource it fills. */
typedef enum {
    RESOURCE_NONE,
    RESOURCE_FILE,       /* path, and perhaps second_path, fd and range */
    RESOURCE_DESCRIPTOR, /* fd, which has no path or address */
    RESOURCE_PEER,       /* host, in numbers, and port */
    RESOURCE_SOCKET,     /* path of a Unix socket; "@" begins an abstract one */
    RESOURCE_HOST,       /* host, which is being looked up */
    RESOURCE_PROCESS,    /* command, pid unless it is 0, and for a pipe the child's fd */
    RESOURCE_THREAD,     /* path of a worker's file, or else NULL and its id in `number` */
    RESOURCE_SIGNAL,     /* number */
    RESOURCE_NAMED,      /* name, which the program or an addon chose */
    RESOURCE_BYTES,      /* a number of them, in memory */
    RESOURCE_ITERATIONS, /* number */
} resource_type;

typedef enum { ACCESS_NONE, ACCESS_READ, ACCESS_WRITE } resource_access;

/* What a source touches, and how. */
typedef struct {
    resource_type type;
    resource_access access;
    union {
        const char *path, *host, *command, *name;
    };
    const char *second_path; /* of a rename, a copy or a link */
    bool makes_parents;      /* a recursive mkdir */
    struct {
        uint64_t start, size; /* a size of 0: anywhere in the file */
    } range;
    int fd, port, pid;
    uint64_t number;
} source_resource;

/* A process or a thread. */
typedef uint32_t actor_id;
enum { MAIN_ACTOR = 0 };

typedef struct {
    uint64_t deadline_ms; /* by the loop's clock */
    uint32_t delay_ms;
    bool repeats; /* a beat of an interval, and not a timer that sets another */
} timer_facts;

/* A handle, a request or a task. Valid until the listeners have been told that it ended. */
typedef struct {
    actor_id actor;
    uint64_t id;     /* from 1, in order of making */
    uint64_t parent; /* the source whose callback began the code that made it; 0 for none */
    uint64_t
        made_in; /* the one whose callback or drain was running: after an await, not `parent` */
    rondo_source *source;

    const char *name; /* its kind's, or its own in a family: "fs.readFile". It is never freed */
    source_kind kind;
    source_class is;
    source_role role;

    bool is_runners; /* it is part of the work of a runner (runners.h), and not of the program */
    bool is_timed;   /* whether `timer` is filled in */
    timer_facts timer;
    source_resource resource;

    /* The stack that it was made on. NULL if none of the program's code was running. */
    const call_stack *maker;
    /* `origin->own` is the user's line that led to it or, failing that, a package's. May be NULL.
     */
    const call_stack *origin;
    const call_frame *package; /* the maker's innermost line, if that is a package's */
    const char *test;          /* the full name of its test case, or NULL; interned */

    const char *function; /* the name of a task's callback, if the tracer gave it; interned */
    const atomic_bool *hears_outside; /* a port's: whether another thread speaks on it */
    uint64_t made_ns;                 /* by steer_now_ns; a task's by steer_about_now_ns */
    int queue;                        /* the one that it is in */
    struct tracked *tracked;          /* for the doctor */
} source_record;

/* A copy that owns its texts, and its end. */
source_resource resource_copy(const source_resource *original);
void resource_clear(source_resource *owned);

/* "to 127.0.0.1:80", "stdout of ls (pid 7)". NULL if there is nothing to say; for g_free. */
char *resource_to_text(const source_resource *touched, source_role role);
/* The same of a record, or a timer's "10 ms". */
char *record_detail(const source_record *record);

#endif
