#include "waiters.h"

#include "departures.h"
#include "sources.h"
#include "story.h"

/* The exchange whose reply the running callback reads. */
typedef struct {
    uint64_t socket_id;
    size_t from, to; /* in the log */
    const call_stack *opener, *waiter;
} exchange;

static _Thread_local exchange answered;

void waiters_note_request(const rondo_source *socket)
{
    source_state *state = state_of(socket);
    state->request_entry = departures_log_count();
    state->open_requests++;
    state->has_requested = true;
    if (watch_find(socket)->id == answered.socket_id)
        answered.to = MIN(answered.to, state->request_entry);
}

void waiters_note_callback(const source_record *record)
{
    source_state *state = record->role == ROLE_CLIENT ? state_of(record->source) : NULL;
    bool is_wanted = state && state->has_requested && !writer_of(record);
    watch_lineages()->wants_resumed = is_wanted;
    /* With several under way, the reply need not be to the last. */
    if (is_wanted && state->open_requests > 1)
        state->request_entry = departures_log_count();
    if (is_wanted)
        answered = (exchange){record->id, state->request_entry, SIZE_MAX, record->origin, NULL};
    if (state)
        state->open_requests = 0;
}

static void place(exchange_line whose, const call_stack *line)
{
    departures_place_request(answered.socket_id, answered.from, answered.to, whose, line);
    story_place_request(answered.socket_id, answered.from, answered.to, line);
}

/* The first is named at once, as it may end the process. A second takes that back. */
void waiters_note_resumed(const call_stack *waiter)
{
    if (!answered.waiter) {
        answered.waiter = waiter;
        place(LINE_OF_WAITER, waiter);
    } else if (!call_stack_same_line(waiter, answered.waiter)) {
        watch_lineages()->wants_resumed = false;
        place(LINE_OF_OPENER, answered.opener);
    }
}
