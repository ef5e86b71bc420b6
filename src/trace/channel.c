#include "channel.h"

#include "json_text.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MAX_RING = 4 << 20, MIN_RING = 256, CACHE_LINE = 64, FULL_PAUSE_US = 200 };

#define NO_ACTOR UINT32_MAX

struct trace_channel {
    trace_facts facts;
    memory_name name;
    size_t ring_size; /* a power of two */
    pthread_mutex_t lock;
    atomic_bool is_shared, is_shut;
    uint32_t last_writer;
    _Alignas(CACHE_LINE) atomic_size_t written;
    _Alignas(CACHE_LINE) atomic_size_t read;
    _Alignas(CACHE_LINE) char ring[];
};

static int make_lock(pthread_mutex_t *lock)
{
    pthread_mutexattr_t kind;
    int error = pthread_mutexattr_init(&kind);
    if (error)
        return error;
    error = pthread_mutexattr_setpshared(&kind, PTHREAD_PROCESS_SHARED);
    error = error ? error : pthread_mutexattr_setrobust(&kind, PTHREAD_MUTEX_ROBUST);
    error = error ? error : pthread_mutex_init(lock, &kind);
    pthread_mutexattr_destroy(&kind);
    return error;
}

/* Memory that has a name counts as a file for `ulimit -f`. */
static size_t allowed_ring_size(void)
{
    struct rlimit limit;
    size_t size = MAX_RING;
    while (size > MIN_RING && getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
           sizeof(trace_channel) + size > limit.rlim_cur)
        size /= 2;
    return size;
}

trace_channel *trace_channel_open(void)
{
    size_t ring_size = allowed_ring_size();
    memory_name name;
    trace_channel *channel = shared_memory_make(sizeof *channel + ring_size, &name);
    if (!channel)
        return NULL;
    channel->name = name;
    channel->ring_size = ring_size;
    int error = make_lock(&channel->lock);
    if (!error)
        return channel;
    trace_channel_close(channel);
    errno = error;
    return NULL;
}

void trace_channel_close(trace_channel *channel)
{
    shared_memory_close(channel, sizeof *channel + channel->ring_size, channel->name);
}

trace_facts *trace_channel_facts(trace_channel *channel)
{
    return &channel->facts;
}

memory_name trace_channel_share(trace_channel *channel)
{
    channel->is_shared = true;
    return channel->name;
}

void trace_channel_drop_descriptor(trace_channel *channel)
{
    close(channel->name.fd);
}

trace_channel *trace_channel_join(memory_name name)
{
    trace_channel *channel = shared_memory_join(name, sizeof *channel);
    return channel && channel->name.pid == name.pid && channel->name.fd == name.fd ? channel : NULL;
}

/* False if it has gone, as a child may outlive it. */
static bool wait_for_reader(const trace_channel *channel)
{
    g_usleep(FULL_PAUSE_US);
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", channel->name.pid, channel->name.fd);
    return access(path, F_OK) == 0 || errno != ENOENT;
}

static bool put(trace_channel *channel, const char *bytes, size_t size)
{
    size_t written = atomic_load_explicit(&channel->written, memory_order_relaxed);
    while (size > 0) {
        size_t offset = written & (channel->ring_size - 1);
        size_t room = channel->ring_size -
                      (written - atomic_load_explicit(&channel->read, memory_order_acquire));
        size_t count = MIN(size, MIN(room, channel->ring_size - offset));
        if (count == 0 && !wait_for_reader(channel))
            return false;
        memcpy(channel->ring + offset, bytes, count);
        atomic_store_explicit(&channel->written, written += count, memory_order_release);
        bytes += count;
        size -= count;
    }
    return true;
}

static bool put_line(trace_channel *channel, const char *line, size_t size)
{
    if (atomic_load_explicit(&channel->is_shut, memory_order_relaxed))
        return false;
    bool is_put = put(channel, line, size);
    if (!is_put || (line[0] == CHANNEL_NOTE && (line[1] == NOTE_EXIT || line[1] == NOTE_LIMIT)))
        channel->is_shut = true;
    return is_put;
}

static void name_writer(trace_channel *channel, uint32_t actor)
{
    char note[JSON_MAX_COUNT_SIZE + 3] = {CHANNEL_NOTE, NOTE_ACTOR};
    char *end = json_put_count(note + 2, actor);
    *end++ = '\n';
    put_line(channel, note, end - note);
    channel->last_writer = actor;
}

bool trace_channel_write(trace_channel *channel, uint32_t actor, const char *line, size_t size)
{
    if (!atomic_load_explicit(&channel->is_shared, memory_order_relaxed))
        return put_line(channel, line, size);
    int error = pthread_mutex_lock(&channel->lock);
    if (error == EOWNERDEAD) {
        error = pthread_mutex_consistent(&channel->lock);
        put_line(channel, (const char[]){CHANNEL_NOTE, '\n'}, 2);
        channel->last_writer = NO_ACTOR;
    }
    if (error)
        return false;
    if (channel->last_writer != actor)
        name_writer(channel, actor);
    bool is_put = put_line(channel, line, size);
    pthread_mutex_unlock(&channel->lock);
    return is_put;
}

void trace_channel_wait_until_read(trace_channel *channel)
{
    while (atomic_load(&channel->read) != atomic_load(&channel->written) &&
           wait_for_reader(channel))
        continue;
}

const char *trace_channel_peek(trace_channel *channel, size_t *size)
{
    size_t read = atomic_load(&channel->read), offset = read & (channel->ring_size - 1);
    size_t unread = atomic_load(&channel->written) - read;
    *size = MIN(unread, channel->ring_size - offset);
    return channel->ring + offset;
}

void trace_channel_consume(trace_channel *channel, size_t size)
{
    atomic_fetch_add(&channel->read, size);
}

bool trace_channel_shut(trace_channel *channel)
{
    channel->is_shut = true;
    int error = pthread_mutex_trylock(&channel->lock);
    if (error == EOWNERDEAD)
        error = pthread_mutex_consistent(&channel->lock);
    if (!error)
        pthread_mutex_unlock(&channel->lock);
    return error != EBUSY;
}
