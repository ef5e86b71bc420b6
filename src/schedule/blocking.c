#include "blocking.h"

#include "arrivals.h"
#include "departures.h"
#include "virtual_clock.h"

#include <glib.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* Lengths are 5, 15, 25 ms and so on: programs wait for round times, which then lie mid-step. */
enum { STEP_MS = 10, SHORTEST_MS = 5 };
/* A call that outlasts its first measure by more than this has waited for something else. */
enum { MAX_LOAD_FACTOR = 3, MAX_LOAD_MS = 100 };
enum { KNOWN_LENGTHS = 1 << 14, MAX_PROBES = 16 };

typedef struct {
    _Atomic uint64_t key, ms;
} known_length;

static struct {
    const char *name;
    uint64_t key;
    uint64_t length_key; /* also holds what is waited for, which other runs must match */
    int64_t began_us;
    long sleeps;
} call;

static known_length *known;
static uint64_t callback_key;
static GHashTable *counts; /* of the running callback's calls, by name */

void blocking_share_lengths(void)
{
    void *memory = mmap(NULL, KNOWN_LENGTHS * sizeof *known, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        g_error("out of memory");
    known = memory;
}

void blocking_note_callback(uint64_t key)
{
    callback_key = key;
    if (counts)
        g_hash_table_remove_all(counts);
}

static long count_sleeps(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_THREAD, &usage) == 0 ? usage.ru_nvcsw : 0;
}

void blocking_begin(const char *name, char *const *command)
{
    if (!counts)
        counts = g_hash_table_new(g_str_hash, g_str_equal);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) + 1;
    g_hash_table_insert(counts, (gpointer)name, GUINT_TO_POINTER(count));
    uint64_t key = callback_key;
    for (const char *letter = name; *letter; letter++)
        key = hash_add(key, (guchar)*letter);
    call.name = name;
    call.key = MAX(hash_add(key, count), 1);
    call.length_key = call.key;
    for (; command && *command; command++)
        call.length_key = MAX(hash_add(call.length_key, g_str_hash(*command)), 1);
    call.began_us = g_get_monotonic_time();
    call.sleeps = count_sleeps();
}

bool blocking_has_slept(void)
{
    return count_sleeps() != call.sleeps;
}

static uint64_t agree_on_length_ms(uint64_t key, uint64_t ms)
{
    for (size_t i = 0; known && i < MAX_PROBES; i++) {
        known_length *slot = &known[(key + i) % KNOWN_LENGTHS];
        uint64_t holder = 0, first_ms = 0;
        if (!atomic_compare_exchange_strong(&slot->key, &holder, key) && holder != key)
            continue;
        if (atomic_compare_exchange_strong(&slot->ms, &first_ms, ms))
            return ms;
        return ms <= first_ms * MAX_LOAD_FACTOR + MAX_LOAD_MS ? first_ms : ms;
    }
    return ms;
}

static uint64_t length_ns(void)
{
    uint64_t real_ms = (uint64_t)(g_get_monotonic_time() - call.began_us) / 1000;
    uint64_t ms = (real_ms + STEP_MS - SHORTEST_MS) / STEP_MS * STEP_MS + SHORTEST_MS;
    return agree_on_length_ms(call.length_key, ms) * NS_PER_MS;
}

void blocking_end(bool has_waited)
{
    const arrival *awaited = arrivals_awaited();
    if (awaited && awaited->key == call.key)
        virtual_move_to(VIRTUAL_START_NS + arrivals_take()->time_ns);
    else if (has_waited && !arrivals_are_replayed(departures_position()))
        virtual_move_to(virtual_now_ns() + length_ns());
    else
        return;
    departures_pass_wait(call.key, call.name);
}
