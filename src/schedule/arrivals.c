#include "arrivals.h"

/* A peer may say less than before, a shorter pid for one. */
enum { MAX_BYTES_WAIT_US = 2000000 };

static const arrival *next, *end;
static uint64_t end_position;
static GHashTable *keys;

void arrivals_start(const schedule *plan)
{
    next = plan->arrivals;
    end = next ? next + plan->arrival_count : NULL;
    end_position = plan->end_position;
    keys = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (const arrival *each = next; each != end; each++)
        g_hash_table_add(keys, (gpointer)&each->key);
}

bool arrivals_include(uint64_t key)
{
    return g_hash_table_contains(keys, &key);
}

bool arrivals_are_replayed(uint64_t position)
{
    return next != end || position < end_position;
}

void arrivals_end_replay(void)
{
    end_position = 0;
}

const arrival *arrivals_awaited(void)
{
    return next != end ? next : NULL;
}

size_t arrivals_due(uint64_t position, const arrival **first)
{
    size_t count = 0;
    *first = next;
    if (next != end && next->position <= position)
        while (next + count != end && next[count].position == next->position)
            count++;
    return count;
}

bool arrival_has_come(const arrival *awaited, uint64_t key, int unread_size, int64_t waited_us)
{
    return key == awaited->key && (awaited->size == 0 || unread_size >= (int)awaited->size ||
                                   waited_us > MAX_BYTES_WAIT_US);
}

const arrival *arrivals_take(void)
{
    return next++;
}
