#include "sources.h"

#include "record/thread_owned.h"
#include "story.h"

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

/* What a library writes from the socket's own callback, as from a queue, has no line of its own. */
static void describe_exchange(event_subject *about, const source_record *record)
{
    const source_state *state = state_of(record->source);
    about->is_writers_line = state->writer && state->writer != record->origin;
    if (about->is_writers_line)
        subject_set_place(about, state->writer->own->file, state->writer->own->line);
    bool has_server = state->connection && (state->is_outside || state->is_requesting);
    if (has_server) {
        g_autofree char *peer = resource_to_text(&record->resource, ROLE_NONE);
        subject_set_peer(about, peer ? peer : "");
    }
    if (has_server || about->is_writers_line)
        about->part = state->is_requesting ? EXCHANGE_REQUEST : EXCHANGE_REPLY;
    if (about->is_writers_line)
        story_add_request(record, state->writer, about);
}

event_subject subject_of(const rondo_source *source)
{
    const source_record *record = watch_find(source);
    event_subject about = subject_named(source->name, record ? record->role : ROLE_NONE);
    if (record && record->is_timed) {
        about.is_timed = true;
        about.delay_ms = record->timer.delay_ms;
    }
    if (record && record->origin)
        subject_set_place(&about, record->origin->own->file, record->origin->own->line);
    if (record && record->role == ROLE_CLIENT && record->is == CLASS_HANDLE)
        describe_exchange(&about, record);
    return about;
}
