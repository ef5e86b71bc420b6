#include "subject.h"

#include <string.h>

/* A long text is cut before a character, and only zeros follow it. */
static void set_text(char *field, size_t size, const char *text)
{
    const char *end;
    g_utf8_validate(text, (gssize)strnlen(text, size - 1), &end);
    memset(field, 0, size);
    memcpy(field, text, (size_t)(end - text));
}

event_subject subject_named(const char *name, source_role role)
{
    event_subject about = {.kind = kind_named(name)};
    /* The loop's stand-in for the watchers is, to a user, a watcher. */
    if (about.kind == KIND_FILE_CHANGES)
        name = source_kinds[about.kind = KIND_FILE_WATCHER].name;
    about.role = kind_tells_role(about.kind, role) ? role : ROLE_NONE;
    set_text(about.name, sizeof about.name, name);
    return about;
}

void subject_set_place(event_subject *about, const char *path, int line)
{
    const char *slash = strrchr(path, '/');
    set_text(about->file, sizeof about->file, slash ? slash + 1 : path);
    about->line = line;
}

void subject_set_peer(event_subject *about, const char *address)
{
    set_text(about->peer, sizeof about->peer, address);
}

bool subjects_are_alike(const event_subject *a, const event_subject *b)
{
    return a->role == b->role && a->is_timed == b->is_timed && a->delay_ms == b->delay_ms &&
           g_str_equal(a->name, b->name);
}

gboolean subjects_are_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(event_subject)) == 0;
}

static guint hash_key(gconstpointer key)
{
    const event_subject *about = key;
    return g_str_hash(about->name) ^
           (g_str_hash(about->file) + about->line * 33U + about->delay_ms + about->frame);
}

const event_subject *subject_intern(const event_subject *about)
{
    static _Thread_local GHashTable *known;
    if (!known)
        known = g_hash_table_new(hash_key, subjects_are_equal);
    event_subject *kept = g_hash_table_lookup(known, about);
    if (!kept)
        g_hash_table_add(known, kept = g_memdup2(about, sizeof *about));
    return kept;
}
