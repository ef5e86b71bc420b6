#include "waiters.h"

#include "departures.h"
#include "sources.h"
#include "story.h"

#include <string.h>

/* The exchange whose reply the running callback reads. */
typedef struct {
    uint64_t socket_id;
    size_t from, to; /* in the log */
    const call_stack *opener, *waiter;
    const call_stack *caller; /* the user's call that led a package to write, until it is judged */
    bool is_caller_named, has_resumed;
    double asked, replied; /* what `requests` was at those times */
} exchange;

static _Thread_local exchange answered;

/* "id = 1" is not in "id = 10". */
static bool holds_text(struct iovec part, const char *text)
{
    size_t size = strlen(text);
    const char *found = part.iov_len ? memmem(part.iov_base, part.iov_len, text, size) : NULL;
    return found && (found + size == (const char *)part.iov_base + part.iov_len ||
                     !g_ascii_isalnum(found[size - 1]) || !g_ascii_isalnum(found[size]));
}

/* A reply's callback is where a queue moves on, perhaps to another's request of the same text. */
static bool sends_quoted(const source_record *socket, const call_stack *writer,
                         const struct iovec *parts, size_t count)
{
    if (!writer->own->quoted || watch_is_calling_back(socket))
        return false;
    for (size_t i = 0; i < count; i++)
        if (holds_text(parts[i], writer->own->quoted))
            return true;
    return false;
}

/* Redis's clients have a method for each command, and send it without waiting for a reply. */
static bool sends_command(const call_stack *writer, struct iovec part)
{
    const char *method = writer->own->method, *bytes = part.iov_base;
    const char *head_end =
        method && part.iov_len && *bytes == '*' ? memchr(bytes, '\n', part.iov_len) : NULL;
    if (!head_end)
        return false;
    g_autofree char *command = g_strdup_printf("\n$%zu\r\n%s\r\n", strlen(method), method);
    size_t size = strlen(command);
    return size <= part.iov_len - (size_t)(head_end - bytes) &&
           g_ascii_strncasecmp(head_end, command, size) == 0;
}

bool waiters_note_write(const rondo_source *socket, const call_stack *stack,
                        const struct iovec *parts, size_t count)
{
    source_state *state = state_of(socket);
    const call_stack *origin = watch_origin_of(stack),
                     *writer = call_stack_is_users(origin) ? origin : NULL;
    bool is_new = state->open_requests == 0 || !call_stack_same_line(writer, state->writer);
    bool is_packages = writer && stack && !stack->frames[0].is_users;
    state->may_be_queued = is_packages && (is_new || state->may_be_queued) &&
                           !(count > 0 && sends_command(writer, parts[0])) &&
                           !sends_quoted(watch_find(socket), writer, parts, count);
    state->is_writer_on_stack = call_stack_is_users(stack);
    state->writer = writer;
    return is_new;
}

void waiters_note_request(const rondo_source *socket)
{
    source_state *state = state_of(socket);
    state->request_entry = departures_log_count();
    state->request_number = ++watch_lineages()->requests;
    state->open_requests++;
    state->has_requested = true;
    if (watch_find(socket)->id == answered.socket_id)
        answered.to = MIN(answered.to, state->request_entry);
}

static void place_in(const exchange *of, exchange_line whose, const call_stack *line)
{
    departures_place_request(of->socket_id, of->from, of->to, of->is_caller_named, whose, line);
    story_place_request(of->socket_id, of->from, of->to, of->is_caller_named, line);
}

void waiters_note_hold(const rondo_source *socket, exchange_line whose)
{
    source_state *state = state_of(socket);
    const source_record *record = watch_find(socket);
    if (whose == LINE_OF_WAITER) {
        state->may_be_queued = true;
    } else if (whose == LINE_OF_WRITER && state->may_be_queued && sender_of(record)) {
        state->may_be_queued = false;
        if (state->open_requests == 1)
            place_in(
                &(exchange){.socket_id = record->id, .from = state->request_entry, .to = SIZE_MAX},
                LINE_OF_WRITER, state->writer);
    }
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
        answered = (exchange){.socket_id = record->id,
                              .from = state->request_entry,
                              .to = SIZE_MAX,
                              .opener = record->origin,
                              .caller = sender_of(record),
                              .is_caller_named = writer != NULL,
                              .asked = state->request_number,
                              .replied = ++watch_lineages()->requests};
    if (state)
        state->open_requests = 0;
}

static void place(exchange_line whose, const call_stack *line)
{
    place_in(&answered, whose, line);
}

/* What a call asks for is waited for from within that call, or after it. */
static void judge_caller(const call_stack *waiter, double since)
{
    bool is_callers = call_stack_same_line(watch_origin_of(waiter), answered.caller) ||
                      (answered.is_caller_named && since >= answered.asked);
    if (is_callers)
        watch_lineages()->wants_resumed = false;
    if (is_callers && !answered.is_caller_named)
        place(LINE_OF_WRITER, answered.caller);
    else if (!is_callers && answered.is_caller_named)
        place(LINE_OF_OPENER, answered.opener);
    answered.caller = NULL;
    answered.is_caller_named = false;
}

/* The first is named at once, as it may end the process. A second takes that back. */
void waiters_note_resumed(const call_stack *waiter, double since)
{
    /* A wait that a reply's plain callback begins is not for that reply. */
    if (since >= answered.replied && !answered.has_resumed)
        return;
    answered.has_resumed = true;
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
