#include "pool_waits.h"

#include "doctor.h"

#include <stdlib.h>

enum { HISTORY_SIZE = 4096, MAX_THREADS = 1024 };

/* A thread's time on requests of one kind from one line, one right after another. */
typedef struct {
    source_kind kind;
    const char *name;
    const call_stack *origin;
    uint64_t began_ns, ended_ns, busy_ns;
    unsigned thread;
} hold;

typedef struct {
    hold history[HISTORY_SIZE];
    size_t hold_count;
    size_t last_hold[MAX_THREADS + 1]; /* by thread; counts from 1 */
    unsigned threads;
    /* Requests queued together wait for the same reason, so one verdict serves a while. */
    struct {
        uint64_t started_ns;
        finding *found;
    } verdict;
} pool_state;
PER_PATIENT(pool_state)
#define pool (*own_pool_state())

static void remember(hold next)
{
    size_t *last = &pool.last_hold[next.thread];
    hold *known = *last && pool.hold_count - *last < HISTORY_SIZE
                      ? &pool.history[(*last - 1) % HISTORY_SIZE]
                      : NULL;
    pool.threads = MAX(pool.threads, next.thread);
    if (known && known->name == next.name && known->origin == next.origin &&
        next.began_ns - known->ended_ns < NS_PER_MS) {
        known->ended_ns = next.ended_ns;
        known->busy_ns += next.busy_ns;
        return;
    }
    pool.history[pool.hold_count++ % HISTORY_SIZE] = next;
    *last = pool.hold_count;
}

/* Of a request that has not been called back. Its `began_ns` is 0 if it has no thread yet. */
static hold hold_of(const tracked *request, uint64_t now_ns)
{
    const rondo_work *work = request->work;
    uint64_t ended_ns = __atomic_load_n(&work->finished_ns, __ATOMIC_ACQUIRE);
    uint64_t began_ns = __atomic_load_n(&work->started_ns, __ATOMIC_RELAXED);
    now_ns = MAX(now_ns, began_ns);
    return (hold){request->kind,
                  request->name,
                  request->record->origin,
                  began_ns,
                  ended_ns ? ended_ns : now_ns,
                  ended_ns ? work->busy_ns : now_ns - began_ns,
                  work->thread};
}

typedef struct {
    uint64_t from_ns, to_ns;
    GArray *holders; /* mentions, whose count is the time that they held a thread */
    uint64_t held_ns[MAX_THREADS + 1];
} wait_inquiry;

static void weigh(wait_inquiry *self, hold past)
{
    uint64_t from_ns = MAX(past.began_ns, self->from_ns), to_ns = MIN(past.ended_ns, self->to_ns);
    if (!past.began_ns || from_ns >= to_ns)
        return;
    double share = (double)(to_ns - from_ns) / (double)(past.ended_ns - past.began_ns);
    uint64_t ns = (uint64_t)(share * (double)past.busy_ns);
    self->held_ns[past.thread] += ns;
    mentions_add(
        self->holders,
        (mention){.kind = past.kind, .name = past.name, .origin = past.origin, .count = ns});
}

/*
 * NULL if no thread was at work for long, when it was the machine that was busy. A request that
 * still runs cannot show that, so it is evidence only for one that still waits.
 */
static finding *blame(GPtrArray *findings, uint64_t from_ns, uint64_t to_ns, bool still_waits)
{
    g_autoptr(GArray) holders = g_array_new(FALSE, FALSE, sizeof(mention));
    wait_inquiry inquiry = {.from_ns = from_ns, .to_ns = to_ns, .holders = holders};
    for (size_t i = 0; i < MIN(pool.hold_count, HISTORY_SIZE); i++)
        weigh(&inquiry, pool.history[i]);
    uint64_t longest_ns = 0;
    unsigned threads = pool.threads;
    for (unsigned thread = 1; thread <= threads; thread++)
        longest_ns = MAX(longest_ns, inquiry.held_ns[thread]);
    FOR_EACH_SOURCE (other) {
        hold current = other->work ? hold_of(other, to_ns) : (hold){0};
        weigh(&inquiry, current);
        threads = MAX(threads, current.thread);
        if (still_waits)
            longest_ns = MAX(longest_ns, inquiry.held_ns[current.thread]);
    }
    if (holders->len == 0 || longest_ns < doctor_get_settings()->blocked_ns / 2)
        return NULL;

    const mention *worst = &g_array_index(holders, mention, 0);
    for (guint i = 1; i < holders->len; i++)
        if (g_array_index(holders, mention, i).count > worst->count)
            worst = &g_array_index(holders, mention, i);
    finding *found = findings_get(findings, &(finding){.kind = FINDING_POOL,
                                                       .stack = worst->origin,
                                                       .source = worst->kind,
                                                       .subject = worst->name});
    found->threads = threads;
    return found;
}

static void count_wait(finding *found, const tracked *request, uint64_t wait_ns)
{
    found->count++;
    found->worst_ns = MAX(found->worst_ns, wait_ns);
    mentions_add(found->related, source_mention(request, wait_ns));
}

G_GNUC_NO_INLINE void pool_waits_note_done(const tracked *request)
{
    hold own = hold_of(request, 0);
    if (!own.began_ns)
        return;
    uint64_t limit_ns = MAX(doctor_get_settings()->blocked_ns, NS_PER_MS);
    if (own.began_ns >= request->record->made_ns + limit_ns) {
        if ((uint64_t)llabs((int64_t)(own.began_ns - pool.verdict.started_ns)) > limit_ns / 4) {
            pool.verdict.started_ns = own.began_ns;
            pool.verdict.found =
                blame(doctor_findings(), request->record->made_ns, own.began_ns, false);
        }
        if (pool.verdict.found)
            count_wait(pool.verdict.found, request, own.began_ns - request->record->made_ns);
    }
    remember(own);
}

void pool_waits_diagnose(GPtrArray *findings, uint64_t now_ns)
{
    uint64_t limit_ns = MAX(doctor_get_settings()->blocked_ns, NS_PER_MS);
    finding *found = NULL;
    FOR_EACH_SOURCE (request) {
        if (!request->work || hold_of(request, now_ns).began_ns ||
            now_ns < request->record->made_ns + limit_ns)
            continue;
        if (!found && !(found = blame(findings, request->record->made_ns, now_ns, true)))
            return;
        count_wait(found, request, now_ns - request->record->made_ns);
    }
}
