#include "latencies.h"

#include "tree.h"

#include <errno.h>

enum { SLOTS = 1 << 17, MAX_PROBES = 16 };

static latency *table;
static memory_name table_name;

void latencies_share(void)
{
    if (!(table = shared_memory_make(SLOTS * sizeof *table, &table_name)))
        g_error("cannot share memory with the runs: %s", g_strerror(errno));
}

void latencies_start(bool is_first)
{
    memory_name *name = tree_part(PART_LATENCIES);
    if (is_first)
        *name = table_name;
    else if (name->pid && !table)
        table = shared_memory_join(*name, SLOTS * sizeof *table);
}

static latency *probe(uint64_t key, bool adds)
{
    key = MAX(key, 1);
    for (size_t i = 0; table && i < MAX_PROBES; i++) {
        latency *slot = &table[(key + i) % SLOTS];
        uint64_t holder = 0;
        if (adds)
            atomic_compare_exchange_strong(&slot->key, &holder, key);
        if (slot->key == key)
            return slot;
    }
    return NULL;
}

latency *latencies_find(uint64_t key)
{
    return probe(key, false);
}

latency *latencies_add(uint64_t key)
{
    return probe(key, true);
}
