#include "patient.h"

#include "record/thread_owned.h"

struct patient {
    GMutex mutex;
    GHashTable *parts;
};

static _Thread_local patient *current;

static void discharge(void *data)
{
    patient *self = data;
    g_hash_table_unref(self->parts);
    g_mutex_clear(&self->mutex);
    g_free(self);
}

void patient_admit(void)
{
    current = thread_owned(g_new0(patient, 1), discharge);
    g_mutex_init(&current->mutex);
    current->parts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

patient *patient_current(void)
{
    return current;
}

void patient_attend(patient *attended)
{
    current = attended;
}

G_GNUC_NO_INLINE void *patient_part(const void *key, size_t size)
{
    g_mutex_lock(&current->mutex);
    void *part = g_hash_table_lookup(current->parts, key);
    if (!part)
        g_hash_table_insert(current->parts, (gpointer)key, part = g_malloc0(size));
    g_mutex_unlock(&current->mutex);
    return part;
}
