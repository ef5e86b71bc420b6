/* A JavaScript program on an event loop. Each thread runs at most one, and these act on its own. */
#ifndef RONDO_RUNTIME_H
#define RONDO_RUNTIME_H

#include "cause.h"
#include "engine/engine.h"
#include "loop/embedding.h"

/* One use of an option. */
typedef struct {
    const char *name;  /* the long name, with no dashes in front */
    const char *value; /* NULL for a switch */
    bool repeats;      /* every use counts, not the last alone */
} runtime_flag;

typedef struct runtime_options runtime_options;

/*
 * Reads a worker's options from its execArgv, or its parent's if `words` is NULL, and from its
 * environment. Returns NULL and a `problem` to free, or options to release before the parent's.
 */
typedef runtime_options *runtime_options_reader(const runtime_options *parent, char **words,
                                                char **environment, char **problem);

/* The Node whose behaviour rondo matches. */
#define NODE_VERSION "26.10.0"

/* What to run. The lists end with NULL, and everything outlives the run. */
struct runtime_options {
    const char *argv0;
    const char *node_path;        /* the link by which rondo is `node`, or NULL */
    const char *const *exec_argv; /* the options that came before the program */
    const char *const *args;      /* the program's file, if it has one, and its arguments */
    const runtime_flag *flags;    /* those of NODE_OPTIONS, then exec_argv's; ends with {0} */
    char **(*list_environment_options)(void); /* all that NODE_OPTIONS may hold, for g_strfreev */
    runtime_options_reader *read_for_worker;
    void (*release)(runtime_options *options); /* of what that has read */
};

/* Runs a program to its end and returns its exit status. */
int runtime_run(const runtime_options *options);

/*
 * Starts the engine and boots lib/, with no loop, in a process whose forks will each call
 * runtime_run. Its watchers must have been added. False if that cannot be done.
 */
bool runtime_start_for_forks(const runtime_options *options);

const runtime_options *runtime_get_options(void);
rondo_loop *runtime_loop(void);

/* By the loop's clock, and 0 until they come. A worker counts from the process's start. */
typedef struct {
    uint64_t start_ns, engine_start_ns, engine_ready_ns, booted_ns, loop_start_ns, loop_end_ns;
} runtime_times;

const runtime_times *runtime_get_times(void);

/* The status of a run that comes to its natural end. */
void runtime_set_exit_status(int status);
/* Ends the program now. Functions registered with at_quick_exit run first. */
_Noreturn void runtime_exit(int status);
/* The same on the main thread. A worker halts its engine, and ends once the stack has unwound. */
void runtime_stop(int status);

/* Counts up or down the promises that a chore will settle. The loop waits for them. */
void runtime_expect_chore(bool is_expected);

/*
 * Sets the one function that is called when the program is over: at the main thread's natural end,
 * and at any end of a worker, before its handles are closed. It may turn the loop.
 */
void runtime_at_end(void (*finish)(void));

bool runtime_is_worker(void);
/* For a watched worker. NULL if it runs no file. */
const char *runtime_worker_file(void);
/*
 * Has a worker call `clean_up` as it ends, when JavaScript can no longer run. Then every handle
 * that is still open is closed, with no callback. Asking twice for one function counts once.
 */
void runtime_at_worker_end(void (*clean_up)(void));

/*
 * The callback scope: the one way from the loop into JavaScript. It reports what the function
 * throws as uncaught and returns NULL; otherwise the outermost scope drains, then returns the
 * result. A NULL argument (a constructor that failed) counts as a throw.
 */
js_value runtime_callback_for(cause source, js_value function, js_value receiver, js_args args);
/* The same for what the program did not start, such as the script: it has the empty context. */
js_value runtime_callback(js_value function, js_args args);

#endif
