/*
 * The standard streams of a program that runs several times. Each run reads the same input, which
 * is taken from ours only as it is wanted, and its output and errors are kept as one text.
 */
#ifndef RONDO_CLI_KEPT_STREAMS_H
#define RONDO_CLI_KEPT_STREAMS_H

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>

enum { MAX_KEPT_OUTPUT_SIZE = 16 << 20 };

typedef struct {
    GString *output; /* the last run's, up to the limit */
    /* private */
    GString *input;
    bool has_all_input;
    size_t input_given;
    int input_pipe[2], output_pipe[2], stop_pipe[2];
    pthread_t pump;
} kept_streams;

void kept_streams_init(kept_streams *self);
void kept_streams_clear(kept_streams *self);

/* Before the fork; false sets errno. After success, the child enters and the parent ends the run.
 */
bool kept_streams_begin_run(kept_streams *self);
bool kept_streams_enter(kept_streams *self);
void kept_streams_end_run(kept_streams *self);

#endif
