#include "sources.h"

static _Thread_local GHashTable *states;

source_state *state_of(const rondo_source *source)
{
    if (!states)
        states = g_hash_table_new_full(NULL, NULL, NULL, g_free);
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
