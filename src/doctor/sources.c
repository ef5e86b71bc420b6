#include "sources.h"

#include "growth.h"
#include "patient.h"
#include "record/spares.h"
#include "test_places.h"
#include "timing.h"

enum { MAX_DETAILS = 20 };

/* At a time-out, a server is at work if a client was heard this recently. */
#define SERVING_NS (1000 * NS_PER_MS)

/* As long as jest gives a worker to end by itself. */
#define WINDING_DOWN_NS (500 * NS_PER_MS)

typedef struct {
    /* Of the source whose callback began last, which may have ended since. */
    struct {
        uint64_t id, parent;
        source_kind kind;
        const call_stack *maker;
        bool is_for_client;
    } running;
    uint64_t last_client_ns;
    bool has_started;
    TAILQ_HEAD(, tracked) all;
} sources_state;
PER_PATIENT(sources_state)
#define sources (*own_sources_state())

static _Thread_local spares spare_sources = {.size = sizeof(tracked)};

void sources_start(void)
{
    TAILQ_INIT(&sources.all);
}

const tracked *sources_oldest(void)
{
    return TAILQ_FIRST(&sources.all);
}

/* A callback's stack lacks the outer calls, so only those that both have are compared. */
static bool comes_by_same_calls(const call_stack *later, const call_stack *first)
{
    if (later == first || !later || !first)
        return later == first;
    for (size_t i = 0; i < MIN(later->count, first->count); i++) {
        const call_frame *a = &later->frames[i], *b = &first->frames[i];
        if (a->file != b->file || a->line != b->line || a->column != b->column)
            return false;
    }
    return later->count <= first->count;
}

static const call_stack *maker_of(const source_record *subject)
{
    return subject->maker ? subject->maker : subject->origin;
}

/* A callback's drain may also resume other work, as of a request that waited for its turn. */
static bool continues_running_work(const source_record *subject)
{
    return subject->parent == sources.running.id || subject->parent == sources.running.parent;
}

static bool sets_itself_again(const source_record *subject)
{
    return subject->is == CLASS_TASK && continues_running_work(subject) &&
           subject->made_in == sources.running.id && subject->kind == sources.running.kind &&
           comes_by_same_calls(maker_of(subject), sources.running.maker);
}

void sources_add(source_record *subject)
{
    tracked *source = subject->tracked = spares_take(&spare_sources);
    source->record = subject;
    source->test_file = test_place_of(subject->test).file;
    source->work = subject->is == CLASS_REQUEST ? rondo_source_as_work(subject->source) : NULL;
    source->queue = QUEUE_NONE;
    source->is_handle = subject->is == CLASS_HANDLE;
    source->is_for_client = sources.running.is_for_client;
    source->repeats = sets_itself_again(subject);
    TAILQ_INSERT_TAIL(&sources.all, source, link);
    sources_update(subject);
}

void sources_update(const source_record *subject)
{
    tracked *source = subject->tracked;
    source->kind = subject->kind;
    source->name = subject->name;
    source->is_timed = subject->is_timed;
    source->delay_ms = subject->timer.delay_ms;
    source->deadline_ms = subject->timer.deadline_ms;
    source->repeats |= subject->timer.repeats;
    source->keeps_alive = rondo_source_keeps_alive(subject->source);
    if (subject->is != CLASS_TASK) {
        g_free(source->detail);
        source->detail = resource_to_text(&subject->resource, subject->role);
    }
    bool is_queued = source->keeps_alive && !source->is_handle && subject->origin;
    if (is_queued && !source->crowd)
        source->crowd = crowd_join(subject);
    else if (!is_queued && source->crowd)
        crowd_leave(g_steal_pointer(&source->crowd));
}

void sources_note_entry(const source_record *subject, uint64_t now_ns)
{
    tracked *source = subject->tracked;
    source->queue = QUEUE_NONE;
    sources.running.id = subject->id;
    sources.running.parent = subject->parent;
    sources.running.kind = subject->kind;
    sources.running.maker = maker_of(subject);
    sources.running.is_for_client = source->is_for_client || kind_has(subject->kind, TRAIT_SERVES);
    if (sources.running.is_for_client && source->is_handle)
        sources.last_client_ns = now_ns;
    sources.has_started |= sources.last_client_ns || source->deadline_ms;
}

void sources_remove(tracked *source)
{
    if (source->crowd)
        crowd_leave(source->crowd);
    TAILQ_REMOVE(&sources.all, source, link);
    g_clear_pointer(&source->detail, g_free);
    spares_give(&spare_sources, source);
}

mention source_mention(const tracked *source, uint64_t ns)
{
    return (mention){.kind = source->kind,
                     .name = source->name,
                     .detail = source->detail,
                     .is_timed = source->is_timed,
                     .delay_ms = source->delay_ms,
                     .origin = source->record->origin,
                     .count = 1,
                     .ns = ns};
}

bool sources_are_starting(void)
{
    return !sources.has_started;
}

bool sources_run_for_client(void)
{
    return sources.running.is_for_client;
}

bool sources_have_served(void)
{
    return sources.last_client_ns != 0;
}

static bool holds_loop(const tracked *source)
{
    return source->keeps_alive && source->queue != RONDO_PHASE_CLOSE && source->queue != QUEUE_MAIN;
}

bool sources_expect_turn(void)
{
    FOR_EACH_SOURCE (source) {
        if (source->record->origin && holds_loop(source))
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
    return source->queue == QUEUE_NONE ? 0 : source->record->made_ns;
}

void source_list_if_waiting(const tracked *source, GArray *mentions, uint64_t now_ns,
                            uint64_t most_ns)
{
    uint64_t since_ns = ready_since_ns(source);
    if (holds_loop(source) && since_ns > 0 && since_ns < now_ns)
        mentions_add(mentions, source_mention(source, MIN(now_ns - since_ns, most_ns)));
}

void sources_list_waiting(GArray *mentions, uint64_t most_ns)
{
    uint64_t now_ns = steer_now_ns();
    FOR_EACH_SOURCE (source)
        source_list_if_waiting(source, mentions, now_ns, most_ns);
}

/* ---- What is alive ---- */

bool sources_are_serving(uint64_t now_ns)
{
    uint64_t recent_ns = MIN(SERVING_NS, timing_elapsed_ns(now_ns) / 4);
    return sources.last_client_ns && now_ns - sources.last_client_ns < recent_ns;
}

static bool counts_as_serving(run_ending ending, uint64_t now_ns)
{
    return ending != ENDING_TIMEOUT || sources_are_serving(now_ns);
}

/* A socket that only sends is no server, so one of UDP must have had a client. */
static bool is_part_of_serving(const tracked *source)
{
    if (kind_has(source->kind, TRAIT_SERVES))
        return kind_has(source->kind, TRAIT_LISTENS) || sources.last_client_ns;
    return source->is_for_client && !source->repeats;
}

static finding_excuse excuse_for(const tracked *source, run_ending ending, uint64_t now_ns)
{
    if (ending == ENDING_NONE || ending == ENDING_STUCK)
        return EXCUSE_RUNNING;
    if (source->test_file && test_places_over_since_ns())
        return EXCUSE_NONE;
    bool has_served = ending == ENDING_EXIT && sources.last_client_ns;
    if (has_served || (is_part_of_serving(source) && counts_as_serving(ending, now_ns)))
        return EXCUSE_SERVING;
    return EXCUSE_NONE;
}

static void add_detail(finding *group, mention added)
{
    for (guint i = 0; i < group->related->len; i++) {
        mention *known = &g_array_index(group->related, mention, i);
        if (known->delay_ms == added.delay_ms && g_strcmp0(known->detail, added.detail) == 0) {
            known->count++;
            return;
        }
    }
    if (group->related->len < MAX_DETAILS) {
        added.detail = g_intern_string(added.detail);
        g_array_append_val(group->related, added);
    }
}

/* Some runners kill a worker as soon as its tests are over, and what was about to end is no leak.
 */
static bool is_winding_down(const tracked *source, uint64_t now_ns, uint64_t loop_now_ns)
{
    uint64_t over_ns = test_places_over_since_ns();
    return over_ns && now_ns < over_ns + WINDING_DOWN_NS && !source->is_handle &&
           !source->repeats && source->deadline_ms * NS_PER_MS < loop_now_ns + WINDING_DOWN_NS;
}

static bool is_loop_held(const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        const finding *found = findings->pdata[i];
        if (found->is_ongoing && (found->kind == FINDING_BLOCKED || found->kind == FINDING_STARVED))
            return true;
    }
    return false;
}

/* It would be gone if the loop could turn. */
static bool only_awaits_turn(const tracked *source, uint64_t now_ns)
{
    uint64_t since_ns = ready_since_ns(source);
    return !source->is_handle && !source->repeats && since_ns > 0 && since_ns <= now_ns;
}

void sources_diagnose(GPtrArray *findings, run_ending ending, uint64_t now_ns)
{
    uint64_t loop_now_ns = steer_now_ns();
    bool is_held = is_loop_held(findings);
    FOR_EACH_SOURCE (source) {
        bool is_runners = source->record->is_runners && test_places_have_runner();
        if (!holds_loop(source) || is_runners || is_winding_down(source, now_ns, loop_now_ns) ||
            (is_held && only_awaits_turn(source, loop_now_ns)))
            continue;
        finding *group =
            findings_get(findings, &(finding){.kind = FINDING_ALIVE,
                                              .excuse = excuse_for(source, ending, now_ns),
                                              .stack = source->record->origin,
                                              .source = source->kind,
                                              .subject = source->name});
        uint64_t age_ns = loop_now_ns - source->record->made_ns;
        if (group->count++ == 0) {
            group->test = (test_place){source->test_file, source->record->test};
            group->is_left_over = source->test_file && test_places_over_since_ns();
        }
        group->repeats = source->repeats && (group->repeats || group->count == 1);
        group->worst_ns = MAX(group->worst_ns, age_ns);
        add_detail(group, source_mention(source, age_ns));
    }
}
