#include "deadlines.h"

#include <glib.h>

typedef struct {
    uint64_t deadline_ms, position;
    rondo_source *timer;
} deadline;

static GTree *by_time;
static GHashTable *by_timer;

static int compare(gconstpointer first, gconstpointer second)
{
    const deadline *a = first, *b = second;
    if (a->deadline_ms != b->deadline_ms)
        return a->deadline_ms < b->deadline_ms ? -1 : 1;
    return ((uintptr_t)a->timer > (uintptr_t)b->timer) -
           ((uintptr_t)a->timer < (uintptr_t)b->timer);
}

bool deadlines_remove(rondo_source *timer)
{
    const deadline *old = by_timer ? g_hash_table_lookup(by_timer, timer) : NULL;
    return old && g_tree_remove(by_time, old) && g_hash_table_remove(by_timer, timer);
}

bool deadlines_has(rondo_source *timer, uint64_t deadline_ms)
{
    const deadline *known = by_timer ? g_hash_table_lookup(by_timer, timer) : NULL;
    return known && known->deadline_ms == deadline_ms;
}

void deadlines_set(rondo_source *timer, uint64_t deadline_ms, uint64_t position)
{
    if (!by_timer) {
        by_timer = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        by_time = g_tree_new(compare);
    }
    deadlines_remove(timer);
    deadline *added = g_memdup2(&(deadline){deadline_ms, position, timer}, sizeof *added);
    g_hash_table_insert(by_timer, timer, added);
    g_tree_insert(by_time, added, added);
}

uint64_t deadlines_next_ms(uint64_t after_ms, uint64_t position)
{
    GTreeNode *node =
        by_time ? g_tree_lower_bound(by_time, &(deadline){.deadline_ms = after_ms + 1}) : NULL;
    for (; node; node = g_tree_node_next(node)) {
        const deadline *next = g_tree_node_value(node);
        if (next->position < position)
            return next->deadline_ms;
    }
    return 0;
}

bool deadlines_keep_alive(void)
{
    for (GTreeNode *node = by_time ? g_tree_node_first(by_time) : NULL; node;
         node = g_tree_node_next(node))
        if (rondo_source_keeps_alive(((const deadline *)g_tree_node_value(node))->timer))
            return true;
    return false;
}
