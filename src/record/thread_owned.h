/* For tables that a thread keeps all its life, so that a worker leaves none behind. */
#ifndef RONDO_THREAD_OWNED_H
#define RONDO_THREAD_OWNED_H

#include <glib.h>

/* Each returns what it is given, and frees that as the calling thread ends: the newest first. */
void *thread_owned(void *thing, GDestroyNotify release);
GHashTable *thread_owned_table(GHashTable *table);

#endif
