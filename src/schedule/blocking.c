#include "blocking.h"

#include "arrivals.h"
#include "departures.h"
#include "launches.h"
#include "record/thread_owned.h"
#include "sources.h"
#include "steering.h"
#include "sync_calls.h"
#include "tree.h"
#include "turns.h"
#include "virtual_clock.h"

#include <errno.h>
#include <sys/resource.h>

/* Lengths are 5, 15, 25 ms and so on: programs wait for round times, which then lie mid-step. */
enum { STEP_MS = 10, SHORTEST_MS = 5 };
/* A call that outlasts its first measure by more than this has waited for something else. */
enum { MAX_LOAD_FACTOR = 3, MAX_LOAD_MS = 100 };
enum { KNOWN_LENGTHS = 1 << 14, MAX_PROBES = 16 };

typedef struct {
    _Atomic uint64_t key, ms;
} known_length;

static _Thread_local struct {
    const char *name;
    uint64_t key;
    uint64_t length_key; /* also holds what is waited for, which other runs must match */
    int64_t began_us;
    uint64_t began_ns;
    long sleeps;
    pid_t child;
    bool is_runners;
} call;

static known_length *known;
static memory_name known_name;
static _Thread_local uint64_t callback_key;
static _Thread_local GHashTable *counts; /* of the running callback's calls, by name */

void blocking_share_lengths(void)
{
    if (!(known = shared_memory_make(KNOWN_LENGTHS * sizeof *known, &known_name)))
        g_error("cannot share memory with the runs: %s", g_strerror(errno));
}

void blocking_start(bool is_first)
{
    memory_name *name = tree_part(PART_BLOCKING);
    if (is_first)
        *name = known_name;
    else if (name->pid)
        known = shared_memory_join(*name, KNOWN_LENGTHS * sizeof *known);
}

void blocking_note_callback(uint64_t key)
{
    callback_key = key;
    sync_calls_note_callback(key);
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
    call.child = 0;
    /* Only a child is worth the walk of the stack. */
    call.is_runners = command ? !tree_plan()->is_flat && watch_is_runners_call(call_stack_capture())
                              : identity_is_between_tests();
    if (call.is_runners)
        return;
    if (command)
        steering_work_while_blocked();
    if (!counts)
        counts = thread_owned_table(g_hash_table_new(g_str_hash, g_str_equal));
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
    call.began_ns = virtual_now_ns();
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
    turns_resume();
    if (call.is_runners || (call.child && launches_is_inside(call.child)))
        return;
    const arrival *awaited = arrivals_awaited();
    if (awaited && awaited->key == call.key)
        turns_sleep_until(arrival_time_ns(arrivals_take()));
    else if (has_waited && !arrivals_are_replayed())
        turns_sleep_until(call.began_ns + length_ns());
    else
        return;
    departures_pass_wait(call.key, call.name);
}

/* ---- While a synchronous child runs ---- */

static _Thread_local rondo_loop *childs_loop;

static bool nap(uint64_t duration_ns)
{
    return duration_ns >= NS_PER_MS &&
           rondo_loop_collect(childs_loop, (int)MIN(duration_ns / NS_PER_MS, INT32_MAX)) >= 0;
}

static int wait_for_child(void *data, rondo_loop *loop, int timeout_ms)
{
    (void)data;
    uint64_t wake_ns =
        timeout_ms < 0 ? UINT64_MAX : (rondo_loop_now_ms(loop) + timeout_ms) * NS_PER_MS;
    turns_note_activity();
    launches_settle();
    int count;
    while ((count = rondo_loop_collect(loop, 0)) == 0 && virtual_now_ns() < wake_ns) {
        /* When it has gone, what it left behind may hold its pipes. */
        bool is_outside = !launches_is_inside(call.child) || !actors_next(actors_next(NULL));
        turns_wait(&(actor_wait){.wake_ns = wake_ns,
                                 .blocks_on_outside = is_outside,
                                 .has_something_coming = is_outside || timeout_ms > 0},
                   nap);
    }
    return count;
}

void blocking_adopt_loop(rondo_loop *loop, int pid)
{
    childs_loop = loop;
    call.child = pid;
    rondo_loop_set_clock(loop, &(rondo_clock){NULL, turns_now_ns, wait_for_child, turns_pass_time});
}

/* ---- Atomics.wait ---- */

void blocking_wait_for_thread(bool (*is_over)(void *data), void *data, double timeout_ms)
{
    uint64_t wake_ns = timeout_ms > INT32_MAX
                           ? UINT64_MAX
                           : virtual_now_ns() + (uint64_t)(MAX(timeout_ms, 0) * NS_PER_MS);
    bool is_flat = tree_plan()->is_flat;
    if (is_flat)
        blocking_begin("Atomics.wait", NULL);
    if (timeout_ms > 0)
        steering_work_while_blocked();
    turns_note_activity();
    while (!is_over(data) && virtual_now_ns() < wake_ns)
        turns_wait(&(actor_wait){.wake_ns = wake_ns,
                                 .blocks_on_outside = is_flat,
                                 .has_programs_timer = wake_ns != UINT64_MAX,
                                 .has_something_coming = wake_ns != UINT64_MAX},
                   NULL);
    if (is_flat)
        blocking_end(is_over(data));
}
