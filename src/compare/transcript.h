/* What a run printed, line by line, and the callback behind each line. */
#ifndef RONDO_COMPARE_TRANSCRIPT_H
#define RONDO_COMPARE_TRANSCRIPT_H

#include "history.h"

typedef enum {
    LINE_OUTPUT,
    LINE_ERROR,  /* stands for the whole report of an uncaught error */
    LINE_STATUS, /* the last, if the status is not 0 */
    LINE_CUT,    /* the last, if there would have been more */
} line_kind;

typedef struct {
    line_kind kind;
    const char *text; /* any bytes, with a NUL after them */
    size_t size;
    const char *message; /* an error's own, or else empty */
    const callback *by;  /* NULL if it passed the trace by */
    trace_place at;      /* the statement that printed it, if that is known */
    uint64_t event;      /* the number of the one that shows it, or else of the last before it */
} transcript_line;

typedef struct {
    const char *loop_name;
    trace_loop loop;
    trace_reader *reader; /* feed the trace to this */
    struct repeats *page; /* if it is set, the player's page gets each event too */
    uint64_t last_event;
    history *history;
    GArray *lines;           /* of transcript_line, once it is finished */
    char *kept_alive_by;     /* the oldest item that did so at a cut, or NULL */
    source_kind keeper_kind; /* that item's */
    bool has_exited, has_fatal_rejection, has_reached_limit;
    struct transcript_draft *draft;
} transcript;

transcript *transcript_new(const char *loop_name);
transcript *transcript_ref(transcript *self);
void transcript_unref(transcript *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(transcript, transcript_unref)

/*
 * After the trace. `output` is all that was written, with what the trace has not seen, such as a
 * child's. `cut` says why there is no more, or is NULL if the program came to its end.
 */
void transcript_finish(transcript *self, const char *output, size_t size, int status,
                       const char *cut);

/* The same, where nothing is known but the trace. It leaves a finished transcript as it is. */
void transcript_finish_from_trace(transcript *self);

/* NULL past the end. */
const transcript_line *transcript_line_at(const transcript *self, size_t index);

#endif
