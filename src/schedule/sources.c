#include "sources.h"

#include "page_arrivals.h"
#include "record/thread_owned.h"

static _Thread_local GHashTable *states;

source_state *state_of(const rondo_source *source)
{
    if (!states)
        states = thread_owned_table(g_hash_table_new_full(NULL, NULL, NULL, g_free));
    source_state *state = g_hash_table_lookup(states, source);
    if (!state)
        g_hash_table_insert(states, (gpointer)source, state = g_new0(source_state, 1));
    return state;
}

void state_forget(const rondo_source *source)
{
    if (states)
        g_hash_table_remove(states, source);
}

const call_stack *sender_of(const source_record *socket)
{
    const source_state *state = state_of(socket->source);
    bool is_known =
        state->is_writer_on_stack || !call_stack_same_line(state->writer, socket->origin);
    return is_known ? state->writer : NULL;
}

const call_stack *writer_of(const source_record *socket)
{
    return state_of(socket->source)->may_be_queued ? NULL : sender_of(socket);
}

static void describe_exchange(event_subject *about, const source_record *record)
{
    const source_state *state = state_of(record->source);
    const call_stack *writer = writer_of(record);
    if (writer) {
        about->whose_line = LINE_OF_WRITER;
        subject_set_place(about, writer->own->file, writer->own->line);
    }
    bool has_server = state->connection && (state->is_outside || state->is_requesting);
    if (has_server) {
        g_autofree char *peer = resource_to_text(&record->resource, ROLE_NONE);
        subject_set_peer(about, peer ? peer : "");
    }
    if (has_server || sender_of(record))
        about->part = state->is_requesting ? EXCHANGE_REQUEST : EXCHANGE_REPLY;
}

event_subject subject_of(const rondo_source *source)
{
    const source_record *record = watch_find(source);
    event_subject about = subject_named(source->name, record ? record->role : ROLE_NONE);
    if (record && record->is_timed && !is_page_arrival(record->kind)) {
        about.is_timed = true;
        about.delay_ms = record->timer.delay_ms;
    }
    if (record && record->origin)
        subject_set_place(&about, record->origin->own->file, record->origin->own->line);
    if (record && record->role == ROLE_CLIENT && record->is == CLASS_HANDLE)
        describe_exchange(&about, record);
    return about;
}
