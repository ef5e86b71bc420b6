/*
 * A table by address. Objects never move, and the heap calls an object's finalizer before it gives
 * the address to another. The public API has finalizers only for objects of one's own class.
 */
#include "attachments.h"

#include "internals.h"

#include <glib.h>

/* Each object that has a finalizer, to its latest attachment or NULL. There is none when empty. */
static _Thread_local GHashTable *owners;

/* Each call of an addon's method looks here three times, so the last answers are kept. */
enum { RECENT_BITS = 7 };
typedef struct {
    uintptr_t disguised_owner;
    js_attachment *latest;
} recent_owner;
static _Thread_local recent_owner recent[1 << RECENT_BITS];

/* A worker's thread-local data lies within its stack, where the collector would find a pointer. */
static uintptr_t disguise(js_value owner)
{
    return -(uintptr_t)owner;
}

static recent_owner *recent_slot(js_value owner)
{
    return &recent[(uintptr_t)owner * UINT64_C(0x9e3779b97f4a7c15) >> (64 - RECENT_BITS)];
}

static js_attachment *latest_of(js_value owner)
{
    recent_owner *slot = recent_slot(owner);
    if (slot->disguised_owner != disguise(owner))
        *slot = (recent_owner){disguise(owner), owners ? g_hash_table_lookup(owners, owner) : NULL};
    return slot->latest;
}

/* True if the owner is new to the table. */
static bool set_latest(js_value owner, js_attachment *latest)
{
    *recent_slot(owner) = (recent_owner){disguise(owner), latest};
    return g_hash_table_insert(owners, (void *)owner, latest);
}

static void on_owner_collected(js_value owner)
{
    void *latest = NULL;
    *recent_slot(owner) = (recent_owner){0};
    g_hash_table_steal_extended(owners, owner, NULL, &latest);
    if (g_hash_table_size(owners) == 0)
        g_hash_table_unref(g_steal_pointer(&owners));
    for (js_attachment *attachment = latest, *next; attachment; attachment = next) {
        next = attachment->next;
        attachment->owner = NULL;
        attachment->kind->on_collected(attachment);
    }
}

bool js_attach(js_value object, js_attachment *attachment, const js_attachment_kind *kind)
{
    void *heap = vm_members_heap();
    if (!heap)
        return js_throw_error("Error", "This JavaScriptCore lays out its heap in an unknown way");
    if (!owners)
        owners = g_hash_table_new(NULL, NULL);
    *attachment = (js_attachment){kind, object, latest_of(object)};
    if (set_latest(object, attachment))
        jsc_add_finalizer(heap, object, on_owner_collected);
    return true;
}

void js_detach(js_attachment *attachment)
{
    js_value owner = attachment->owner;
    if (!owner)
        return;
    js_attachment *latest = latest_of(owner), **link = &latest;
    while (*link && *link != attachment)
        link = &(*link)->next;
    *link = attachment->next;
    set_latest(owner, latest);
    attachment->owner = NULL;
}

js_attachment *js_attachment_of(js_value value, const js_attachment_kind *kind)
{
    js_attachment *attachment = latest_of(value);
    while (attachment && attachment->kind != kind)
        attachment = attachment->next;
    return attachment;
}
