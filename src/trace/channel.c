#include "channel.h"

#include <glib.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

enum { RING_SIZE = 4 << 20, CACHE_LINE = 64, FULL_PAUSE_US = 200 };

struct trace_channel {
    _Alignas(CACHE_LINE) atomic_size_t written;
    _Alignas(CACHE_LINE) atomic_size_t read;
    _Alignas(CACHE_LINE) char ring[RING_SIZE];
};

trace_channel *trace_channel_open(void)
{
    void *memory = mmap(NULL, sizeof(trace_channel), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void trace_channel_close(trace_channel *channel)
{
    munmap(channel, sizeof *channel);
}

void trace_channel_write(trace_channel *channel, const char *bytes, size_t size)
{
    size_t written = atomic_load_explicit(&channel->written, memory_order_relaxed);
    while (size > 0) {
        size_t offset = written % RING_SIZE;
        size_t room =
            RING_SIZE - (written - atomic_load_explicit(&channel->read, memory_order_acquire));
        size_t count = MIN(size, MIN(room, RING_SIZE - offset));
        if (count == 0)
            g_usleep(FULL_PAUSE_US);
        memcpy(channel->ring + offset, bytes, count);
        atomic_store_explicit(&channel->written, written += count, memory_order_release);
        bytes += count;
        size -= count;
    }
}

void trace_channel_wait_until_read(trace_channel *channel)
{
    while (atomic_load(&channel->read) != atomic_load(&channel->written))
        g_usleep(FULL_PAUSE_US);
}

const char *trace_channel_peek(trace_channel *channel, size_t *size)
{
    size_t read = atomic_load(&channel->read), offset = read % RING_SIZE;
    size_t unread = atomic_load(&channel->written) - read;
    *size = MIN(unread, RING_SIZE - offset);
    return channel->ring + offset;
}

void trace_channel_consume(trace_channel *channel, size_t size)
{
    atomic_fetch_add(&channel->read, size);
}
