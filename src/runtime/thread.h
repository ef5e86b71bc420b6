/*
 * A runtime on a thread of its own, for a worker. Only starting and stopping are C: its output and
 * errors travel as messages. At its end, with JavaScript halted, it closes its handles, waits for
 * its pool, frees its engine and closes the files that it left open. The main thread exits without
 * waiting for it.
 */
#ifndef RONDO_THREAD_H
#define RONDO_THREAD_H

#include "record/watch.h"
#include "runtime.h"
#include "stack_size.h"

#include <pthread.h>
#include <semaphore.h>

typedef struct runtime_thread runtime_thread;

struct runtime_thread {
    /* On the new thread, before the program. Not called if the runtime cannot start. */
    void (*on_start)(runtime_thread *thread);
    size_t heap_limit_mb; /* 0 for none; --max-old-space-size overrides it */
    uint64_t stack_size_kb;
    const runtime_options *options;
    char *file;     /* for tools; may be NULL */
    bool is_hidden; /* from tools */
    /* These may be read once the thread has been joined. */
    int exit_status;
    bool has_reached_heap_limit;
    char problem[160]; /* why the runtime failed, or empty */

    /* private */
    thread_stack stack;
    pthread_t id;
    atomic_bool halt;
    pthread_mutex_t lock;
    launch_tickets tickets;
    sem_t has_entered;
    rondo_wakeup *own_loop, *on_end;
};

/* `thread` is zeroed but for its first six fields. `on_end` is sent when it can be joined. */
int runtime_thread_start(runtime_thread *thread, rondo_wakeup *on_end);
/* Any thread may call this. Only the first status counts. */
void runtime_thread_stop(runtime_thread *thread, int status);
/* Stops it if it still runs, and waits. */
void runtime_thread_join(runtime_thread *thread);

/* For runtime.c. The wake-up, which may be NULL, is sent when the thread is told to stop. */
void runtime_thread_set_wakeup(runtime_thread *thread, rondo_wakeup *wakeup);
void runtime_run_on_thread(runtime_thread *thread);

#endif
