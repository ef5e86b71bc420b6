#include "channel.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    GQueue ends;
    char *name; /* NULL for a pair */
} channel;

struct channel_end {
    channel *channel;
    GQueue messages;
    int address; /* 0 for none */
    rondo_wakeup *wakeup;
    const rondo_loop *last_sender;
    atomic_bool hears_another_thread;
};

/* It is held only to move pointers, so one serves every channel. */
static GMutex lock;
static GHashTable *by_name, *by_address;

channel_message *channel_message_new(js_bytes bytes, uint32_t count)
{
    size_t head_size = sizeof(channel_message) + count * sizeof(channel_attachment);
    channel_message *message = malloc(head_size + bytes.size);
    if (!message)
        return NULL;
    memset(message, 0, head_size);
    message->references = 1;
    message->count = count;
    message->bytes =
        (js_bytes){memcpy((char *)message + head_size, bytes.data, bytes.size), bytes.size};
    return message;
}

void channel_message_release(channel_message *message)
{
    if (atomic_fetch_sub(&message->references, 1) > 1)
        return;
    for (uint32_t i = 0; i < message->count; i++) {
        if (message->attachments[i].buffer)
            js_parcel_free(message->attachments[i].buffer);
        if (message->attachments[i].has_fd)
            close(message->attachments[i].fd);
        if (message->attachments[i].end)
            channel_close(message->attachments[i].end);
    }
    free(message);
}

static channel_end *join(channel *joined)
{
    channel_end *end = g_new0(channel_end, 1);
    end->channel = joined;
    g_queue_push_tail(&joined->ends, end);
    return end;
}

void channel_open_pair(channel_end *ends[2])
{
    channel *pair = g_new0(channel, 1);
    ends[0] = join(pair);
    ends[1] = join(pair);
}

channel_end *channel_open_named(const char *name)
{
    g_mutex_lock(&lock);
    if (!by_name)
        by_name = g_hash_table_new(g_str_hash, g_str_equal);
    channel *named = g_hash_table_lookup(by_name, name);
    if (!named) {
        named = g_new0(channel, 1);
        named->name = g_strdup(name);
        g_hash_table_insert(by_name, named->name, named);
    }
    channel_end *end = join(named);
    g_mutex_unlock(&lock);
    return end;
}

static void wake_owner(channel_end *end)
{
    if (!end->wakeup)
        return;
    if (end->last_sender != end->wakeup->handle.source.loop)
        end->hears_another_thread = true;
    rondo_wakeup_send(end->wakeup);
}

static void wake(channel_end *end)
{
    end->last_sender = runtime_loop();
    wake_owner(end);
}

static bool has_lost_peer(const channel_end *end)
{
    return !end->channel->name && end->channel->ends.length == 1;
}

void channel_close(channel_end *end)
{
    channel *left = end->channel;
    g_mutex_lock(&lock);
    g_queue_remove(&left->ends, end);
    if (end->address)
        g_hash_table_remove(by_address, GINT_TO_POINTER(end->address));
    if (left->ends.length == 0) {
        if (left->name)
            g_hash_table_remove(by_name, left->name);
        g_free(left->name);
        g_free(left);
    } else if (!left->name) {
        wake(left->ends.head->data);
    }
    g_mutex_unlock(&lock);

    for (channel_message *message; (message = g_queue_pop_head(&end->messages));)
        channel_message_release(message);
    g_free(end);
}

void channel_set_wakeup(channel_end *end, rondo_wakeup *wakeup)
{
    g_mutex_lock(&lock);
    end->wakeup = wakeup;
    if (end->messages.length > 0 || has_lost_peer(end))
        wake_owner(end);
    g_mutex_unlock(&lock);
}

static bool carries(const channel_message *message, const channel_end *end)
{
    for (uint32_t i = 0; i < message->count; i++)
        if (message->attachments[i].end == end)
            return true;
    return false;
}

static void enqueue(channel_end *to, channel_message *message)
{
    message->references++;
    g_queue_push_tail(&to->messages, message);
    wake(to);
}

size_t channel_post(channel_end *from, channel_message *message)
{
    size_t longest = 0;
    g_mutex_lock(&lock);
    for (GList *link = from->channel->ends.head; link; link = link->next) {
        channel_end *to = link->data;
        /* An end in its own queue could never be reached again, nor closed. */
        if (to == from || carries(message, to))
            continue;
        enqueue(to, message);
        longest = MAX(longest, to->messages.length);
    }
    g_mutex_unlock(&lock);
    return longest;
}

void channel_set_address(channel_end *end, int address)
{
    g_mutex_lock(&lock);
    if (!by_address)
        by_address = g_hash_table_new(NULL, NULL);
    if (address && !end->address)
        g_hash_table_insert(by_address, GINT_TO_POINTER(end->address = address), end);
    g_mutex_unlock(&lock);
}

void channel_post_to(int address, channel_message *message)
{
    g_mutex_lock(&lock);
    channel_end *to = by_address ? g_hash_table_lookup(by_address, GINT_TO_POINTER(address)) : NULL;
    if (to && !carries(message, to))
        enqueue(to, message);
    g_mutex_unlock(&lock);
}

channel_message *channel_take(channel_end *end)
{
    g_mutex_lock(&lock);
    channel_message *message = g_queue_pop_head(&end->messages);
    g_mutex_unlock(&lock);
    return message;
}

const atomic_bool *channel_hears_another_thread(const channel_end *end)
{
    return &end->hears_another_thread;
}

size_t channel_waiting(channel_end *end)
{
    g_mutex_lock(&lock);
    size_t count = end->messages.length;
    g_mutex_unlock(&lock);
    return count;
}

bool channel_is_spent(channel_end *end)
{
    g_mutex_lock(&lock);
    bool is_spent = end->messages.length == 0 && has_lost_peer(end);
    g_mutex_unlock(&lock);
    return is_spent;
}
