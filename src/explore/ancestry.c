#include "ancestry.h"

typedef struct {
    guint parent;
    descent span;
    uint32_t next_free;
    size_t last_event; /* its place, from 1 */
} node;

static guint node_ranked(GHashTable *by_rank, uint64_t rank)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(by_rank, GSIZE_TO_POINTER(rank)));
}

/* A source comes after its parent, so two passes number the tree. */
static void number_nodes(node *nodes, guint count)
{
    for (guint i = count; i-- > 1;)
        nodes[nodes[i].parent].span.count += nodes[i].span.count;
    for (guint i = 1; i < count; i++) {
        node *parent = &nodes[nodes[i].parent];
        nodes[i].span.first = parent->span.first + 1 + parent->next_free;
        parent->next_free += nodes[i].span.count;
    }
}

ancestry *ancestry_of_run(const run_result *result)
{
    ancestry *all = g_new(ancestry, result->log_count);
    /* The first stands for every source that is not in the log. */
    node *nodes = g_new0(node, result->log_count + 1);
    guint *node_at = g_new0(guint, result->log_count);
    g_autoptr(GHashTable) by_rank = g_hash_table_new(NULL, NULL);
    nodes[0].span.count = 1;
    guint count = 1;
    for (size_t place = 0; place < result->log_count; place++) {
        const log_entry *entry = &result->log[place];
        uint64_t rank = entry->is_call ? entry->cause_rank : entry->age_rank;
        guint own = node_ranked(by_rank, rank);
        if (!own && rank) {
            guint parent = node_ranked(by_rank, entry->cause_rank);
            nodes[own = count++] =
                (node){.parent = parent, .span.count = 1, .last_event = nodes[parent].last_event};
            g_hash_table_insert(by_rank, GSIZE_TO_POINTER(rank), GUINT_TO_POINTER(own));
        }
        if (own && entry->type == LOG_EVENT)
            nodes[own].last_event = place + 1;
        node_at[place] = own;
        bool is_held_earlier = entry->type == LOG_TOUCH && nodes[own].last_event;
        all[place].held_at = is_held_earlier ? nodes[own].last_event - 1 : place;
    }
    number_nodes(nodes, count);
    for (size_t place = 0; place < result->log_count; place++)
        all[place].source = nodes[node_at[place]].span;
    g_free(nodes);
    g_free(node_at);
    return all;
}
