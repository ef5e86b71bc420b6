#include "deadlines.h"

#include "record/thread_owned.h"
#include "sources.h"

static _Thread_local GTree *by_time[2]; /* the program's, and the runner's */
static _Thread_local GHashTable *by_timer;

static int compare(gconstpointer first, gconstpointer second)
{
    const deadline *a = first, *b = second;
    if (a->deadline_ms != b->deadline_ms)
        return a->deadline_ms < b->deadline_ms ? -1 : 1;
    return (a->age_rank > b->age_rank) - (a->age_rank < b->age_rank);
}

const deadline *deadlines_of(rondo_source *source)
{
    return by_timer ? g_hash_table_lookup(by_timer, source) : NULL;
}

bool deadlines_remove(rondo_source *timer)
{
    const deadline *old = deadlines_of(timer);
    return old && g_tree_remove(by_time[old->is_runners], old) &&
           g_hash_table_remove(by_timer, timer);
}

void deadlines_set(rondo_source *timer, uint64_t deadline_ms, uint64_t position)
{
    if (!by_timer) {
        by_timer = thread_owned_table(g_hash_table_new_full(NULL, NULL, NULL, g_free));
        by_time[false] = thread_owned(g_tree_new(compare), (GDestroyNotify)g_tree_unref);
        by_time[true] = thread_owned(g_tree_new(compare), (GDestroyNotify)g_tree_unref);
    }
    deadlines_remove(timer);
    deadline *added = g_memdup2(
        &(deadline){deadline_ms, position, age_rank_of(timer), timer, identity_is_runners(timer)},
        sizeof *added);
    g_hash_table_insert(by_timer, timer, added);
    g_tree_insert(by_time[added->is_runners], added, added);
}

bool deadlines_keep_alive(bool is_runners)
{
    GTreeNode *node = by_timer ? g_tree_node_first(by_time[is_runners]) : NULL;
    while (node && !rondo_source_keeps_alive(((deadline *)g_tree_node_value(node))->timer))
        node = g_tree_node_next(node);
    return node;
}

const deadline *deadlines_find(uint64_t after_ms, uint64_t position,
                               bool (*counts)(const rondo_source *timer))
{
    GTreeNode *node =
        by_timer ? g_tree_lower_bound(by_time[false], &(deadline){.deadline_ms = after_ms + 1})
                 : NULL;
    for (; node; node = g_tree_node_next(node)) {
        const deadline *next = g_tree_node_value(node);
        if (next->position < position && (!counts || counts(next->timer)))
            return next;
    }
    return NULL;
}

uint64_t deadlines_next_ms(uint64_t after_ms, uint64_t position)
{
    const deadline *next = deadlines_find(after_ms, position, NULL);
    return next ? next->deadline_ms : 0;
}
