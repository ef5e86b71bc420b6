/* The clock and the chooser of a steered loop. */
#include "arrivals.h"
#include "blocking.h"
#include "deadlines.h"
#include "departures.h"
#include "gaps.h"
#include "peers.h"
#include "sources.h"
#include "virtual_clock.h"

#include <glib.h>
#include <string.h>

enum {
    /* What comes from outside is let in when the loop would sleep, or after this many turns
       without. */
    MAX_TURNS_KEPT_OUT = 1000,
    MAX_ARRIVAL_WAIT_US = 20000000,
    /* With no child, worker or outside peer, it can only be on its way already. */
    UNLIKELY_ARRIVAL_WAIT_US = 1000000,
};

typedef struct {
    uint64_t steps, events;
    uint64_t held_since_ns; /* a request's holds share one longest delay */
    bool holds_a_thread;    /* it has finished, but the schedule says that nobody knows yet */
    uint32_t read_size;     /* what the next read of an outside stream may take */
    bool is_outside;
} source_state;

static struct {
    rondo_loop *loop;
    const schedule *plan;
    void (*on_missing)(const arrival *awaited);
    GHashTable *states;
    run_log *log;
    size_t threads_held;
    rondo_work *last_stepped;

    /* Of the poll in progress. */
    peer_survey survey;
    uint64_t began_ns, wake_ns, position, turns_kept_out;
    gint64 began_us;
    bool may_answer; /* something outside */
    bool would_sleep, lets_outside_in, is_inner;

    /* The wake-ups stand ready for as long as one of them is held. These tell when that is all. */
    uint64_t changes, changes_at_last_wake_up;
} steering;

static source_state *state_of(rondo_source *source)
{
    source_state *state = g_hash_table_lookup(steering.states, source);
    if (!state)
        g_hash_table_insert(steering.states, source, state = g_new0(source_state, 1));
    return state;
}

static uint64_t next_event_key(rondo_source *source)
{
    return key_of(source, LOG_EVENT, state_of(source)->events);
}

/* ---- The pool ---- */

/* A request whose completion is held has not, as far as anyone can tell, given up its thread. */
static void count_held_thread(rondo_work *const *started, size_t count)
{
    rondo_work *last = g_steal_pointer(&steering.last_stepped);
    for (size_t i = 0; last && i < count; i++)
        if (started[i] == last)
            return;
    if (last && departures_will_hold(next_event_key(&last->source))) {
        state_of(&last->source)->holds_a_thread = true;
        steering.threads_held++;
    }
}

static rondo_work *next_step(void *data, rondo_work *const *started, size_t count)
{
    (void)data;
    count_held_thread(started, count);
    size_t size = rondo_work_pool_size(steering.loop);
    for (size_t i = 0; i < count && i + steering.threads_held < size; i++) {
        rondo_source *source = &started[i]->source;
        source_state *state = state_of(source);
        uint64_t key = key_of(source, LOG_STEP, state->steps);
        uint64_t releases = departures_release_count();
        if (departures_hold(key, source, &state->held_since_ns))
            continue;
        log_entry *entry = departures_pass(LOG_STEP, key, source);
        if (entry)
            entry->kind = state->steps == 0 ? LATE_START : LATE_STEP;
        state->steps++;
        steering.changes += 1 + departures_release_count() - releases;
        return steering.last_stepped = started[i];
    }
    return NULL;
}

/* ---- What may run ---- */

static gint64 waited_us(void)
{
    return g_get_monotonic_time() - steering.began_us;
}

static bool is_wake_ups(const rondo_source *source)
{
    return kind_of_source(source) == KIND_WAKE_UPS;
}

static bool is_held(rondo_source *source)
{
    return peers_can_be_late(source) &&
           departures_hold(next_event_key(source), source, &state_of(source)->held_since_ns);
}

static bool may_run(rondo_source *source)
{
    /* A schedule knows best what came from outside in its run. */
    bool is_outside = peers_is_outside(source) || arrivals_include(next_event_key(source));
    if (!(state_of(source)->is_outside = is_outside))
        return !is_held(source);
    if (!arrivals_are_replayed(steering.position))
        return steering.lets_outside_in && !is_held(source);
    const arrival *due = arrivals_awaited();
    return !is_held(source) && due && due->position <= steering.position &&
           arrival_has_come(due, next_event_key(source), peers_unread_size(source), waited_us());
}

static bool has_rival(void)
{
    uint64_t now_ms = virtual_now_ns() / NS_PER_MS, next_ms = deadlines_next_ms(0, UINT64_MAX);
    return !steering.would_sleep || steering.may_answer ||
           departures_next_release_ns() != UINT64_MAX ||
           (next_ms && next_ms <= now_ms + steering.plan->max_delay_ms);
}

static void let_through(rondo_source *source)
{
    source_state *state = state_of(source);
    int unread = state->is_outside ? peers_unread_size(source) : 0;
    state->read_size = MAX(unread, 0);
    if (state->is_outside)
        virtual_note_sleep();
    if (state->is_outside && arrivals_are_replayed(steering.position))
        state->read_size = arrivals_take()->size;
    log_entry *entry = NULL;
    if (peers_can_be_late(source)) {
        entry = departures_pass(LOG_EVENT, next_event_key(source), source);
        gaps_note_event(source, state->held_since_ns ? state->held_since_ns : virtual_now_ns(),
                        state->is_outside);
    }
    if (entry) {
        entry->kind = rondo_source_as_work(source) ? LATE_FINISH : LATE_EVENT;
        entry->has_rival = has_rival();
        entry->position = steering.position;
        entry->is_outside = state->is_outside;
        entry->size = state->read_size;
    }
    /* With no bytes, the read finds the end. */
    state->read_size = state->read_size ? state->read_size : UINT32_MAX;
    steering.threads_held -= state->holds_a_thread;
    state->holds_a_thread = false;
    state->held_since_ns = 0;
    state->events++;
    if (steering.log)
        steering.log->is_stuck = false;
}

/* An outside stream is read once an event, and no further than was logged. */
static size_t read_limit(void *data, rondo_source *source, size_t capacity)
{
    (void)data;
    source_state *state = state_of(source);
    size_t limit = state->is_outside ? MIN(state->read_size, capacity) : capacity;
    state->read_size = 0;
    gaps_note_read(source);
    return limit;
}

static int compare_ages(gconstpointer first, gconstpointer second, gpointer data)
{
    (void)data;
    uint64_t a = age_rank_of(((const rondo_ready *)first)->source);
    uint64_t b = age_rank_of(((const rondo_ready *)second)->source);
    return (a > b) - (a < b);
}

static size_t order(void *data, rondo_ready *ready, size_t count)
{
    (void)data;
    /* Finished work keeps the order in which it finished. */
    if (!steering.is_inner)
        g_qsort_with_data(ready, (int)count, sizeof *ready, compare_ages, NULL);
    steering.is_inner = true;

    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        rondo_ready next = ready[i];
        if (is_wake_ups(next.source))
            steering.changes_at_last_wake_up = steering.changes + departures_release_count();
        else if (may_run(next.source))
            let_through(next.source);
        else
            continue;
        memmove(&ready[chosen + 1], &ready[chosen], (i - chosen) * sizeof next);
        ready[chosen] = next;
        /* That may have ended the hold of one that was passed over. */
        i = chosen++;
    }
    return chosen;
}

/* ---- Waiting ---- */

/* What is ready, with the wake-ups that workers have sent in place of the one that stands for them.
 */
static GPtrArray *list_ready(const rondo_ready *ready, size_t count, bool *has_wake_ups)
{
    GPtrArray *sources = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        if (!is_wake_ups(ready[i].source)) {
            g_ptr_array_add(sources, ready[i].source);
            continue;
        }
        g_ptr_array_extend_and_steal(sources, peers_list_woken(steering.loop));
        *has_wake_ups = true;
    }
    return sources;
}

static bool has_something_to_run(const GPtrArray *ready, bool has_wake_ups)
{
    bool found = has_wake_ups &&
                 steering.changes + departures_release_count() != steering.changes_at_last_wake_up;
    for (guint i = 0; i < ready->len; i++)
        found |= may_run(ready->pdata[i]);
    return found;
}

/* Whether all that the program began has run its course. */
static bool has_nothing_coming(void)
{
    return !steering.may_answer && departures_next_release_ns() == UINT64_MAX &&
           !deadlines_find(0, UINT64_MAX, rondo_source_keeps_alive);
}

/* A server that has nothing else to do waits for a real client, and does not race through its
 * timers. */
static bool runs_at_real_speed(void)
{
    const peer_survey *survey = &steering.survey;
    if (arrivals_are_replayed(steering.position))
        return false;
    return steering.may_answer ||
           (survey->is_listening && !survey->has_own_peers && has_nothing_coming());
}

/* Those whose last word is being held. */
static size_t count_finished_peers(const GPtrArray *ready)
{
    size_t finished = 0;
    for (guint i = 0; i < ready->len; i++)
        finished += peers_is_outside(ready->pdata[i]) && !source_has(ready->pdata[i], TRAIT_PORT) &&
                    peers_has_said_all(ready->pdata[i]);
    return finished;
}

/* All that came in one poll comes in one again. */
static bool must_wait_for_arrivals(const GPtrArray *ready)
{
    const arrival *due;
    size_t count = arrivals_due(steering.position, &due);
    virtual_move_to(VIRTUAL_START_NS + due->time_ns);
    for (const arrival *next = due; next < due + count; next++) {
        bool is_here = false;
        for (guint i = 0; i < ready->len; i++)
            is_here |= arrival_has_come(next, next_event_key(ready->pdata[i]),
                                        peers_unread_size(ready->pdata[i]), waited_us());
        if (is_here)
            continue;
        if (waited_us() > MAX_ARRIVAL_WAIT_US ||
            (steering.survey.outside_count == 0 && waited_us() > UNLIKELY_ARRIVAL_WAIT_US))
            steering.on_missing(next);
        return true;
    }
    return false;
}

/* Moves the clock while the loop sleeps, and returns whether it goes on sleeping. */
static bool must_sleep_on(const GPtrArray *ready, bool has_wake_ups)
{
    virtual_note_sleep();
    steering.lets_outside_in = true;
    if (has_something_to_run(ready, has_wake_ups))
        return false;
    uint64_t wake_ns = MIN(steering.wake_ns, departures_next_release_ns());
    if (wake_ns == UINT64_MAX && arrivals_awaited())
        steering.on_missing(arrivals_awaited());
    if (wake_ns == UINT64_MAX)
        arrivals_end_replay();
    steering.may_answer = steering.survey.outside_count > count_finished_peers(ready);
    bool is_real = runs_at_real_speed() || wake_ns == UINT64_MAX;
    virtual_move_to(is_real ? MIN(wake_ns, steering.began_ns + waited_us() * 1000) : wake_ns);
    return virtual_now_ns() < wake_ns && !has_something_to_run(ready, has_wake_ups);
}

static bool must_wait(void *data, const rondo_ready *batch, size_t count)
{
    (void)data;
    const arrival *due;
    bool has_wake_ups = false, waits = false;
    g_autoptr(GPtrArray) ready = list_ready(batch, count, &has_wake_ups);
    if (arrivals_due(steering.position, &due) > 0)
        waits = must_wait_for_arrivals(ready);
    else if (steering.would_sleep && !has_something_to_run(ready, has_wake_ups))
        waits = must_sleep_on(ready, has_wake_ups);
    rondo_loop_update_time(steering.loop);
    return waits;
}

static int wait_for_events(void *data, rondo_loop *loop, int timeout_ms)
{
    (void)data;
    bool has_run_callbacks = steering.position != departures_position();
    if (has_run_callbacks) {
        virtual_creep();
        steering.changes++;
    }
    steering.survey = peers_survey(loop);
    steering.may_answer = steering.survey.outside_count > 0;
    steering.position = departures_position();
    steering.began_ns = virtual_now_ns();
    steering.began_us = g_get_monotonic_time();
    steering.would_sleep = timeout_ms != 0;
    steering.wake_ns =
        timeout_ms < 0 ? UINT64_MAX : (rondo_loop_now_ms(loop) + timeout_ms) * NS_PER_MS;
    steering.turns_kept_out = steering.lets_outside_in ? 0 : steering.turns_kept_out + 1;
    steering.lets_outside_in = steering.turns_kept_out >= MAX_TURNS_KEPT_OUT;
    steering.is_inner = false;

    int count = rondo_loop_collect(loop, 0);
    if (steering.log)
        steering.log->is_stuck = count == 0 && steering.would_sleep && has_nothing_coming();
    /* With nothing held, the kernel can do the waiting. */
    if (count == 0 && steering.would_sleep && runs_at_real_speed() &&
        departures_next_release_ns() == UINT64_MAX) {
        count = rondo_loop_collect(loop, timeout_ms);
        virtual_move_to(MIN(steering.wake_ns, steering.began_ns + waited_us() * 1000));
        virtual_note_sleep();
        steering.changes++;
    }
    return count;
}

static uint64_t now_ns(void *data)
{
    (void)data;
    return virtual_now_ns();
}

static void pass_time(void *data, uint64_t duration_ns)
{
    (void)data;
    virtual_move_to(virtual_now_ns() + duration_ns);
}

void steering_notice(rondo_notice notice, source_record *record, int64_t value)
{
    rondo_source *source = record ? record->source : NULL;
    bool is_news = record && (notice == RONDO_NOTICE_MADE || notice == RONDO_NOTICE_CHANGED);
    if (is_news && record->timer.deadline_ms)
        departures_note_deadline(source, record->timer.deadline_ms);
    if (is_news && record->kind == KIND_CONNECT)
        peers_note_own(&((rondo_stream_request *)source)->stream->handle.source);
    if (notice == RONDO_NOTICE_ENTER)
        blocking_note_callback((uint64_t)value);
    departures_notice(notice, source, value);
    gaps_notice(notice, source, value);
    if (notice == RONDO_NOTICE_ENDED)
        g_hash_table_remove(steering.states, source);
    else if (notice == RONDO_NOTICE_SLEEP)
        count_held_thread(NULL, 0);
}

void steering_start(rondo_loop *loop, const schedule *plan, run_log *log,
                    void (*on_missing)(const arrival *awaited))
{
    steering.loop = loop;
    steering.plan = plan;
    steering.on_missing = on_missing;
    steering.log = log;
    steering.states = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    departures_start(plan, log);
    arrivals_start(plan);
    rondo_loop_set_clock(loop, &(rondo_clock){NULL, now_ns, wait_for_events, pass_time});
    rondo_loop_set_chooser(loop, &(rondo_chooser){.order = order,
                                                  .must_wait = must_wait,
                                                  .next_step = next_step,
                                                  .read_limit = read_limit});
}
