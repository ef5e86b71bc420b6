/*
 * Child processes. A child starts with every signal unblocked and at its default, and with no
 * descriptors but those that it is given. Its exit comes after the rest of a poll batch.
 */
#ifndef RONDO_CHILD_H
#define RONDO_CHILD_H

#include <rondo/loop.h>

#include <sys/types.h>

RONDO_API_BEGIN

typedef struct rondo_child rondo_child;
/*
 * `signal_number` is 0 unless a signal ended it. `status` is -ECHILD if the child was reaped by
 * other means, such as ignoring SIGCHLD. The handle has stopped, and is still to be closed.
 */
typedef void rondo_exit_fn(rondo_child *child, int status, int signal_number);

struct rondo_child {
    rondo_handle handle;
    pid_t pid;
    /* private */
    rondo_exit_fn *on_exit;
    rondo_io io;
};

enum {
    RONDO_CHILD_DETACHED = 1, /* it leads a new session */
    RONDO_CHILD_SET_UID = 2,  /* this and the next also drop the supplementary groups */
    RONDO_CHILD_SET_GID = 4
};

/* Nothing here has to outlive rondo_child_spawn. */
typedef struct {
    const char *file;  /* with no slash, it is looked for in the PATH of `env` */
    char *const *args; /* from argv[0], ending with NULL */
    char *const *env;  /* NULL: this process's */
    const char *cwd;   /* NULL: this process's */
    /*
     * The child's descriptor N is a copy of fds[N]. Where that is -1 or missing, 0 to 2 are
     * /dev/null and the rest are closed. The open files given as 0 to 2 are made blocking.
     */
    const int *fds;
    int fd_count;
    int flags;
    uid_t uid;
    gid_t gid;
} rondo_child_options;

/*
 * Returns once the program has been executed. After a failure there is no handle to close. Closing
 * the handle early leaves the child running, and it is still reaped when it ends.
 */
int rondo_child_spawn(rondo_loop *loop, rondo_child *child, const rondo_child_options *options,
                      rondo_exit_fn *on_exit);
/* -ESRCH once its exit has been reported, so that no other process is ever hit. */
int rondo_child_kill(rondo_child *child, int signal_number);

RONDO_API_END

#endif
