/* What the record says of a source that the loop hands to its chooser. */
#ifndef RONDO_SCHEDULE_SOURCES_H
#define RONDO_SCHEDULE_SOURCES_H

#include "identity.h"
#include "subject.h"

typedef struct connection connection;

typedef enum { READING_GOES_ON, READING_BEGINS, READING_IS_CUT } reading_state;

/* What steering keeps of a source. */
typedef struct {
    /* For identity.c. The loop's stand-ins for several sources have no home. */
    scope *home, *counted_in, *written_in;
    rondo_cause cause;
    uint64_t counts[LOG_CALLBACK + 1];
    bool is_runners;

    uint64_t held_since_ns; /* a request's holds share one longest delay */
    bool holds_a_thread;    /* it has finished, but the schedule says that nobody knows yet */
    uint32_t read_size;     /* what the next read of an outside stream may take */
    bool is_outside;
    bool has_stranger; /* a request on a file whose other end may be outside */
    bool is_noted;     /* as a gap */

    /* Of a client's socket, for servers.c. */
    connection *connection;
    const call_stack *writer; /* the user's line that wrote to it last, if that is known */
    double request_number;    /* of its last, among the thread's */
    bool may_be_queued;       /* nothing shows that its last request is the writer's own */
    bool is_writer_on_stack;  /* it did not only lead to the code that wrote */
    size_t request_entry;     /* where its last request begins in the log */
    unsigned open_requests;   /* since its last callback */
    bool has_requested;
    bool is_requesting; /* what is being logged is its request, and not the reply */

    /* Of a stream, for splits.c. */
    reading_state reading;
    size_t unacknowledged_size; /* at the most */
    uint64_t written_ns;
    uint32_t write_count; /* of those that could be short, since its last event */
    bool has_short_write; /* by the schedule */
} source_state;

source_state *state_of(const rondo_source *source);
void state_forget(const rondo_source *source);

/* The loop's stand-ins for several sources have a kind, but no record. */
static inline source_kind kind_of_source(const rondo_source *source)
{
    const source_record *record = watch_find(source);
    return record ? record->kind : kind_named(source->name);
}

static inline bool source_has(const rondo_source *source, unsigned traits)
{
    return kind_has(kind_of_source(source), traits);
}

/* In one actor, it rises in order of making. The stand-ins come last, in the order of their rows.
 */
static inline uint64_t age_rank_of(const rondo_source *source)
{
    const source_record *record = watch_find(source);
    return record ? record->id : UINT64_MAX - KIND_COUNT + kind_named(source->name);
}

/* NULL if only the line that opened the socket led to its last write, as from a library's queue. */
const call_stack *sender_of(const source_record *socket);
/* The same, but also NULL if that line may have sent what another asked for. */
const call_stack *writer_of(const source_record *socket);
event_subject subject_of(const rondo_source *source);

#endif
