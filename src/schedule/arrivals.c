#include "arrivals.h"

#include "record/thread_owned.h"
#include "tree.h"
#include "virtual_clock.h"

/* A peer may say less than before, a shorter pid for one. */
enum { MAX_BYTES_WAIT_US = 2000000, FEW_BYTES_WAIT_US = 200000, FEW_BYTES = 64 };

static _Thread_local struct {
    uint64_t key, position, began_ns, end_position;
    GPtrArray *arrivals;
    guint taken;
    GHashTable *keys;
} stretch;

static void end_stretch(void *unused)
{
    (void)unused;
    g_clear_pointer(&stretch.arrivals, g_ptr_array_unref);
    g_clear_pointer(&stretch.keys, g_hash_table_unref);
}

void arrivals_begin_stretch(uint64_t key)
{
    const schedule *plan = tree_plan();
    if (!stretch.keys)
        thread_owned(NULL, end_stretch);
    end_stretch(NULL);
    stretch.key = key;
    stretch.position = stretch.taken = 0;
    stretch.began_ns = virtual_now_ns();
    stretch.end_position = key ? 0 : plan->end_position;
    stretch.arrivals = g_ptr_array_new();
    stretch.keys = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t i = 0; i < plan->arrival_count; i++)
        if (plan->arrivals[i].stretch == key) {
            g_ptr_array_add(stretch.arrivals, (gpointer)&plan->arrivals[i]);
            g_hash_table_insert(stretch.keys, (gpointer)&plan->arrivals[i].key,
                                (gpointer)&plan->arrivals[i]);
        }
}

void arrivals_note_callback(void)
{
    stretch.position++;
    if (!stretch.key && tree_log())
        tree_log()->end_position = stretch.position;
}

void arrivals_place(log_entry *entry)
{
    entry->came.stretch = stretch.key;
    entry->came.position = stretch.position;
    entry->came.time_ns = virtual_now_ns() - stretch.began_ns;
}

const arrival *arrivals_find(uint64_t key)
{
    return g_hash_table_lookup(stretch.keys, &key);
}

bool arrivals_are_replayed(void)
{
    return arrivals_awaited() || stretch.position < stretch.end_position;
}

void arrivals_end_replay(void)
{
    stretch.end_position = 0;
}

const arrival *arrivals_awaited(void)
{
    return stretch.taken < stretch.arrivals->len ? stretch.arrivals->pdata[stretch.taken] : NULL;
}

size_t arrivals_due(const arrival *const **due)
{
    const arrival *const *left = *due = (const arrival **)stretch.arrivals->pdata + stretch.taken;
    size_t count = 0;
    while (stretch.taken + count < stretch.arrivals->len && left[0]->position <= stretch.position &&
           left[count]->position == left[0]->position)
        count++;
    return count;
}

uint64_t arrival_time_ns(const arrival *awaited)
{
    return stretch.began_ns + awaited->time_ns;
}

bool arrival_has_come(const arrival *awaited, uint64_t key, int unread_size, int64_t waited_us)
{
    int64_t lack = (int64_t)MIN(awaited->size, FULL_READ_SIZE) - MAX(unread_size, 0);
    return key == awaited->key &&
           (lack <= 0 || waited_us > (lack <= FEW_BYTES ? FEW_BYTES_WAIT_US : MAX_BYTES_WAIT_US));
}

/* A peer may say more, too. Only what looks like the next arrival is left for that. */
uint32_t arrival_read_size(const arrival *taken, uint32_t unread_size, uint64_t next_key)
{
    const arrival *next = arrivals_find(next_key);
    bool has_next =
        next && next->size > 0 && unread_size >= taken->size + MIN((next->size + 1) / 2, FEW_BYTES);
    return has_next || tree_plan()->is_flat ? taken->size : unread_size;
}

const arrival *arrivals_take(void)
{
    return stretch.arrivals->pdata[stretch.taken++];
}
