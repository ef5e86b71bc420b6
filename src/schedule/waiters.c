#include "waiters.h"

#include "departures.h"
#include "sources.h"
#include "story.h"

/* The exchange whose reply the running callback reads. */
typedef struct {
    uint64_t socket_id;
    size_t from, to; /* in the log */
    const call_stack *opener, *waiter;
    const call_stack *caller; /* the user's call during which a package wrote, until it is judged */
    double number;
} exchange;

static _Thread_local exchange answered;

void waiters_note_request(const rondo_source *socket)
{
    source_state *state = state_of(socket);
    state->request_entry = departures_log_count();
    state->request_number = ++watch_lineages()->requests;
    state->is_from_queue = false;
    state->open_requests++;
    state->has_requested = true;
    if (watch_find(socket)->id == answered.socket_id)
        answered.to = MIN(answered.to, state->request_entry);
}

void waiters_note_callback(const source_record *record)
{
    source_state *state = record->role == ROLE_CLIENT ? state_of(record->source) : NULL;
    const call_stack *writer = state ? writer_of(record) : NULL;
    bool is_in_doubt = writer && state->is_writer_on_stack && !writer->frames[0].is_users &&
                       state->open_requests == 1;
    bool is_wanted = state && state->has_requested && (!writer || is_in_doubt);
    watch_lineages()->wants_resumed = is_wanted;
    /* With several under way, the reply need not be to the last. */
    if (is_wanted && state->open_requests > 1)
        state->request_entry = departures_log_count();
    if (is_wanted)
        answered = (exchange){record->id, state->request_entry, SIZE_MAX, record->origin, NULL,
                              writer,     state->request_number};
    if (state)
        state->open_requests = 0;
}

static void place(exchange_line whose, const call_stack *line)
{
    bool even_writers = answered.caller != NULL;
    departures_place_request(answered.socket_id, answered.from, answered.to, even_writers, whose,
                             line);
    story_place_request(answered.socket_id, answered.from, answered.to, even_writers, line);
}

/* What a call asks for is waited for from within that call, or after it. */
static void judge_caller(const call_stack *waiter, double since)
{
    if (since >= answered.number || call_stack_same_line(watch_origin_of(waiter), answered.caller))
        watch_lineages()->wants_resumed = false;
    else
        place(LINE_OF_OPENER, answered.opener);
    answered.caller = NULL;
}

/* The first is named at once, as it may end the process. A second takes that back. */
void waiters_note_resumed(const call_stack *waiter, double since)
{
    if (answered.caller)
        judge_caller(waiter, since);
    if (!watch_lineages()->wants_resumed || !waiter || !waiter->frames[0].is_users)
        return;
    if (!answered.waiter) {
        answered.waiter = waiter;
        place(LINE_OF_WAITER, waiter);
    } else if (!call_stack_same_line(waiter, answered.waiter)) {
        watch_lineages()->wants_resumed = false;
        place(LINE_OF_OPENER, answered.opener);
    }
}
