/*
 * One file system operation in progress, and the steps that operations are made of. A request is a
 * row of a table, and each of its steps is one system call. As in Node 26, writeFile is one
 * request, and so is readFile up to 512 KiB.
 */
#ifndef RONDO_FS_REQUEST_H
#define RONDO_FS_REQUEST_H

#include "bindings/pool_call.h"

#include <dirent.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/uio.h>

typedef struct fs_request fs_request;
/* Makes one system call. It sets `next` if another is to follow. */
typedef void fs_step(fs_request *request);
/* Turns the output of a request that succeeded into a value. */
typedef js_value fs_result(fs_request *request);

typedef struct {
    const char *name;    /* "fs." and the name that JavaScript knows it by */
    const char *syscall; /* what its errors blame, unless a step says otherwise */
    /*
     * A letter for each argument: p a path, f a descriptor, n an integer, t a time in seconds,
     * b bytes or a string, v an array of bytes, u whether text is to come back decoded as UTF-8.
     */
    const char *signature;
    fs_step *first;
    fs_result *result;      /* NULL: the status */
    resource_access access; /* with a path, ACCESS_NONE leaves it to the flags of open */
} fs_operation;

struct fs_request {
    pool_call call;
    const fs_operation *operation;
    fs_step *next;
    const char *syscall;
    int64_t status; /* a count, or a negative errno */

    /* Arguments, each kind in the order given. */
    char *paths[2];
    int fd;
    int64_t numbers[3];
    struct timespec times[2];
    struct iovec bytes, *vector;
    size_t vector_length, vector_done;
    bool as_text;
    bool has_peer; /* for peer_steps.c */

    /* The request frees `data`, unless its result takes it. */
    char *data;
    size_t size, capacity;
    int target_fd;
    union {
        struct statx file;
        struct statfs volume;
    };
};

/* Records what a system call returned, and tells whether it succeeded. The first failure stands. */
bool fs_check(fs_request *request, int64_t returned);
/* Makes room for `more` bytes after the request's data, or fails it. */
bool fs_reserve(fs_request *request, size_t more);
/* Runs the named operation to its end, within a step of `whole`. `part` has its arguments. */
void fs_run_part(const fs_request *whole, const char *name, fs_request *part);
/* For resource_clear. */
source_resource fs_resource_of(const fs_request *request);
js_value fs_text(const fs_request *request, const char *bytes, size_t size);

/* open_files.c */
void fs_note_opened(int fd);
void fs_note_gone(int fd);
fs_result fs_opened_result, fs_closed_result;

/* single_calls.c */
extern const fs_operation fs_single_calls[];
fs_step fs_close, fs_fstat;
/* The bytes that a read or a write is about. */
struct iovec fs_window(const fs_request *request);
js_value fs_stat_fields(js_args args);

/* virtual_times.c, for a run in virtual time */
void fs_step_in_virtual_time(fs_request *request, fs_step *step);
void fs_show_virtual_times(struct statx *file);

/* peer_steps.c, for the same. The second returns true if it is to be called again. */
bool fs_waits_beside_loop(fs_request *request);
bool fs_step_beside_loop(fs_request *request);

/* standard_output.c, before a watched request starts */
void fs_report_standard_output(fs_request *request);

/* tree_listing.c */
fs_step fs_read_tree;
fs_result fs_tree_result;
int fs_is_not_dots(const struct dirent *found);

/* tree_copy.c */
fs_step fs_copy_tree;
fs_result fs_tree_copy_result;

/* sequences.c */
extern const fs_operation fs_sequences[];
js_value fs_take_contents(js_args args);

#endif
