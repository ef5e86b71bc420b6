#include "thread_owned.h"

typedef struct owned {
    void *thing;
    GDestroyNotify release;
    struct owned *older;
} owned;

static void release_all(void *newest)
{
    for (owned *each = newest, *older; each; each = older) {
        older = each->older;
        each->release(each->thing);
        g_free(each);
    }
}

static GPrivate newest = G_PRIVATE_INIT(release_all);

void *thread_owned(void *thing, GDestroyNotify release)
{
    owned added = {thing, release, g_private_get(&newest)};
    g_private_set(&newest, g_memdup2(&added, sizeof added));
    return thing;
}

GHashTable *thread_owned_table(GHashTable *table)
{
    return thread_owned(table, (GDestroyNotify)g_hash_table_unref);
}
