#include "sources.h"

#include "growth.h"
#include "samples.h"
#include "timing.h"

enum { MAX_DETAILS = 20 };

/* At a time-out, a server is at work if a client was heard this recently. */
#define SERVING_NS (1000 * NS_PER_MS)

static struct {
    GQueue all;
    tracked running; /* a copy, as the source may end first; it has no detail */
    uint64_t last_client_ns;
    bool has_started;
} sources;

static bool is_kind_of_server(const tracked *source)
{
    return source->is_handle &&
           (g_str_has_suffix(source->kind, " server") || g_str_equal(source->kind, "udp"));
}

/* Microtasks cannot be followed. A package that goes on in one most likely serves the last await.
 */
static const call_stack *best_origin(const source_record *subject)
{
    bool is_packages = subject->maker ? !call_stack_is_users(subject->maker) : !subject->origin;
    const call_stack *awaited = is_packages ? samples_waiting_await() : NULL;
    return awaited ? awaited : subject->origin;
}

void sources_add(source_record *subject)
{
    tracked *source = subject->tracked = g_new0(tracked, 1);
    source->link.data = source;
    source->origin = subject->origin = best_origin(subject);
    source->work = rondo_source_as_work(subject->source);
    source->is_handle = rondo_source_is_handle(subject->source);
    source->made_ns = subject->made_ns;
    source->queue = QUEUE_NONE;
    source->is_for_client = sources.running.is_for_client;
    source->repeats = rondo_source_is_own(subject->source) &&
                      subject->source->name == sources.running.kind &&
                      call_stack_same_line(source->origin, sources.running.origin);
    g_queue_push_tail_link(&sources.all, &source->link);
    sources_update(subject);
}

void sources_update(const source_record *subject)
{
    tracked *source = subject->tracked;
    source->kind = subject->source->name;
    source->is_server = is_kind_of_server(source);
    source->deadline_ms = subject->timer.deadline_ms;
    source->keeps_alive = rondo_source_keeps_alive(subject->source);
    g_free(source->detail);
    source->detail = record_detail(subject);
    bool is_queued = source->keeps_alive && !source->is_handle && source->origin;
    if (is_queued && !source->crowd)
        source->crowd = crowd_join(source->kind, source->origin);
    else if (!is_queued && source->crowd)
        crowd_leave(g_steal_pointer(&source->crowd));
}

void sources_note_queued(tracked *source, int queue)
{
    source->queue = queue;
}

void sources_note_entry(tracked *source, uint64_t now_ns)
{
    source->queue = QUEUE_NONE;
    sources.running = *source;
    sources.running.detail = NULL;
    sources.running.is_for_client |= source->is_server;
    if (sources.running.is_for_client && source->is_handle)
        sources.last_client_ns = now_ns;
    sources.has_started |= sources.last_client_ns || source->deadline_ms;
}

void sources_remove(tracked *source)
{
    if (source->crowd)
        crowd_leave(source->crowd);
    g_queue_unlink(&sources.all, &source->link);
    g_free(source->detail);
    g_free(source);
}

const GList *sources_all(void)
{
    return sources.all.head;
}

mention source_mention(const tracked *source, uint64_t ns)
{
    return (mention){source->kind, source->detail, source->origin, 1, ns};
}

bool sources_are_starting(void)
{
    return !sources.has_started;
}

static bool holds_loop(const tracked *source)
{
    return source->keeps_alive && source->queue != RONDO_PHASE_CLOSE && source->queue != QUEUE_MAIN;
}

bool sources_expect_turn(void)
{
    for (const GList *link = sources.all.head; link; link = link->next) {
        const tracked *source = link->data;
        if (source->origin && holds_loop(source))
            return true;
    }
    return false;
}

/* 0 if it is not known to be ready. Timers go by the loop's clock, and the pool by the real one. */
static uint64_t ready_since_ns(const tracked *source)
{
    if (source->deadline_ms)
        return source->deadline_ms * NS_PER_MS;
    if (source->work)
        return __atomic_load_n(&source->work->finished_ns, __ATOMIC_ACQUIRE);
    return source->queue == QUEUE_NONE ? 0 : source->made_ns;
}

void source_list_if_waiting(const tracked *source, GArray *mentions, uint64_t most_ns)
{
    uint64_t since_ns = ready_since_ns(source), now_ns = steer_now_ns();
    if (holds_loop(source) && since_ns > 0 && since_ns < now_ns)
        mentions_add(mentions, source_mention(source, MIN(now_ns - since_ns, most_ns)));
}

void sources_list_waiting(GArray *mentions, uint64_t most_ns)
{
    for (const GList *link = sources.all.head; link; link = link->next)
        source_list_if_waiting(link->data, mentions, most_ns);
}

/* ---- What is alive ---- */

static bool counts_as_serving(run_ending ending, uint64_t now_ns)
{
    uint64_t recent_ns = MIN(SERVING_NS, timing_elapsed_ns(now_ns) / 4);
    return ending != ENDING_TIMEOUT ||
           (sources.last_client_ns && now_ns - sources.last_client_ns < recent_ns);
}

/* A socket that only sends is no server, so one of UDP must have had a client. */
static bool is_part_of_serving(const tracked *source)
{
    if (source->is_server)
        return !g_str_equal(source->kind, "udp") || sources.last_client_ns;
    return source->is_for_client && !source->repeats;
}

static finding_excuse excuse_for(const tracked *source, run_ending ending, uint64_t now_ns)
{
    if (ending == ENDING_NONE || ending == ENDING_STUCK)
        return EXCUSE_RUNNING;
    bool has_served = ending == ENDING_EXIT && sources.last_client_ns;
    if (has_served || (is_part_of_serving(source) && counts_as_serving(ending, now_ns)))
        return EXCUSE_SERVING;
    return EXCUSE_NONE;
}

static void add_detail(finding *group, mention added)
{
    for (guint i = 0; i < group->related->len; i++) {
        mention *known = &g_array_index(group->related, mention, i);
        if (g_strcmp0(known->detail, added.detail) == 0) {
            known->count++;
            return;
        }
    }
    if (group->related->len < MAX_DETAILS) {
        added.detail = g_intern_string(added.detail);
        g_array_append_val(group->related, added);
    }
}

void sources_diagnose(GPtrArray *findings, run_ending ending, uint64_t now_ns)
{
    uint64_t loop_now_ns = steer_now_ns();
    for (const GList *link = sources.all.head; link; link = link->next) {
        const tracked *source = link->data;
        if (!holds_loop(source))
            continue;
        finding *group =
            findings_get(findings, &(finding){.kind = FINDING_ALIVE,
                                              .excuse = excuse_for(source, ending, now_ns),
                                              .stack = source->origin,
                                              .subject = source->kind});
        uint64_t age_ns = loop_now_ns - source->made_ns;
        group->count++;
        group->repeats |= source->repeats;
        group->worst_ns = MAX(group->worst_ns, age_ns);
        add_detail(group, source_mention(source, age_ns));
    }
}
