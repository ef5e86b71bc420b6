/*
 * Who holds each Web Lock, and who waits for it. All threads share the table, so none waits for
 * another's loop. What happens to a claim is news for its thread, which a message tells to look.
 */
#include "port.h"
#include "record/watch.h"
#include "runtime/binding.h"

#include <glib.h>

/* As in lib/internal/worker/locks.js. */
enum { SHARED = 1, IF_AVAILABLE = 2, STEAL = 4 };
enum { GRANTED, UNAVAILABLE, STOLEN };

typedef struct {
    channel_end *bell;
    GArray *news; /* of int: a claim's number and what happened to it, by turns */
} client;

typedef struct {
    client *owner;
    int number;
    bool is_shared, is_held;
} claim;

static GMutex lock;
/* By name, a GQueue of the holders and then those who wait. */
static GTree *lines;
static _Thread_local client own;

static void tell(const claim *about, int what)
{
    client *owner = about->owner;
    g_array_append_vals(owner->news, (int[]){about->number, what}, 2);
    if (owner == &own)
        return;
    channel_message *ring = channel_message_new((js_bytes){(uint8_t *)"", 0}, 0);
    if (!ring)
        g_error("out of memory");
    ring->tag = watch_is_on() ? watch_report_send() : 0;
    channel_post(owner->bell, ring);
    channel_message_release(ring);
}

static bool may_hold(const claim *wanting, const GList *before)
{
    const claim *other = before ? before->data : NULL;
    return !other || (wanting->is_shared && other->is_shared && other->is_held);
}

/* It may free the line, and its name. */
static void settle(const char *name, GQueue *line)
{
    for (GList *link = line->head; link && may_hold(link->data, link->prev); link = link->next) {
        claim *next = link->data;
        if (!next->is_held)
            tell(next, GRANTED);
        next->is_held = true;
    }
    if (!line->head)
        g_tree_remove(lines, name);
}

/* This thread's claim of that number, or all of its claims if that is 0. */
static void withdraw(const char *name, GQueue *line, int number)
{
    for (GList *link = line->head, *next; link; link = next) {
        next = link->next;
        claim *each = link->data;
        if (each->owner != &own || (number && each->number != number))
            continue;
        g_free(each);
        g_queue_delete_link(line, link);
        if (number)
            break;
    }
    settle(name, line);
}

static void leave(void)
{
    g_mutex_lock(&lock);
    for (GTreeNode *node = g_tree_node_first(lines); node;) {
        g_autofree char *name = g_strdup(g_tree_node_key(node));
        withdraw(name, g_tree_node_value(node), 0);
        node = g_tree_upper_bound(lines, name);
    }
    g_mutex_unlock(&lock);
    channel_close(own.bell);
    g_array_unref(own.news);
    own = (client){0};
}

static int compare_names(const void *a, const void *b, void *data)
{
    (void)data;
    return g_strcmp0(a, b);
}

static js_value join(js_args args)
{
    (void)args;
    if (own.bell)
        return js_throw_error("Error", "This thread has joined already");
    channel_end *ends[2];
    channel_open_pair(ends);
    own = (client){ends[0], g_array_new(FALSE, FALSE, sizeof(int))};
    g_mutex_lock(&lock);
    if (!lines)
        lines = g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)g_queue_free);
    g_mutex_unlock(&lock);
    runtime_at_worker_end(leave);
    return port_open(ends[1]);
}

/* NULL if it threw. */
static char *name_in(js_args args)
{
    if (!own.bell)
        return (void *)js_throw_error("Error", "This thread has not joined");
    return js_to_c_string(js_arg(args, 0), NULL);
}

static js_value make_claim(js_args args)
{
    g_autofree char *name = name_in(args);
    if (!name)
        return NULL;
    int flags = js_to_int(js_arg(args, 2));
    claim made = {&own, js_to_int(js_arg(args, 1)), flags & SHARED, false};
    g_mutex_lock(&lock);
    GQueue *line = g_tree_lookup(lines, name);
    if (!line)
        g_tree_insert(lines, g_strdup(name), line = g_queue_new());
    for (claim *first; flags & STEAL && (first = g_queue_peek_head(line)) && first->is_held;) {
        tell(first, STOLEN);
        g_free(g_queue_pop_head(line));
    }
    if (flags & IF_AVAILABLE && !may_hold(&made, line->tail))
        tell(&made, UNAVAILABLE);
    else
        g_queue_push_nth(line, g_memdup2(&made, sizeof made), flags & STEAL ? 0 : -1);
    settle(name, line);
    g_mutex_unlock(&lock);
    return js_undefined();
}

static js_value release(js_args args)
{
    g_autofree char *name = name_in(args);
    if (!name)
        return NULL;
    int number = js_to_int(js_arg(args, 1));
    g_mutex_lock(&lock);
    GQueue *line = g_tree_lookup(lines, name);
    if (line)
        withdraw(name, line, number);
    g_mutex_unlock(&lock);
    return js_undefined();
}

static js_value take_news(js_args args)
{
    (void)args;
    gsize count = 0;
    g_mutex_lock(&lock);
    g_autofree int *news = own.news ? g_array_steal(own.news, &count) : NULL;
    g_mutex_unlock(&lock);
    js_value list = js_array(NULL, 0);
    for (uint32_t i = 0; list && i < count; i++)
        if (!js_set_index(list, i, js_int(news[i])))
            list = NULL;
    return list;
}

static gboolean describe_line(void *name, void *line, void *text)
{
    for (const GList *link = ((GQueue *)line)->head; link; link = link->next) {
        const claim *each = link->data;
        if (each->owner == &own)
            g_string_append_printf(text, "%s[%s,%d,%d]", ((GString *)text)->len ? "," : "",
                                   (const char *)name, each->is_shared, each->is_held);
    }
    return FALSE;
}

/* As text, since the engine must not be entered under the mutex. */
static js_value describe(js_args args)
{
    (void)args;
    g_autoptr(GString) text = g_string_new(NULL);
    g_mutex_lock(&lock);
    if (lines)
        g_tree_foreach(lines, describe_line, text);
    g_mutex_unlock(&lock);
    return js_string(text->str);
}

static const binding_function functions[] = {
    {"join", join},          {"claim", make_claim},  {"release", release},
    {"takeNews", take_news}, {"describe", describe}, {0},
};

BINDING("locks", functions, NULL);
