/* The clock and the chooser of a steered loop. */
#include "arrivals.h"
#include "blocking.h"
#include "deadlines.h"
#include "departures.h"
#include "fresh_starts.h"
#include "gaps.h"
#include "latencies.h"
#include "parking.h"
#include "peers.h"
#include "pool_steps.h"
#include "servers.h"
#include "sources.h"
#include "splits.h"
#include "stalls.h"
#include "tree.h"
#include "turns.h"
#include "virtual_clock.h"
#include "wakes.h"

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

static _Thread_local struct {
    rondo_loop *loop;
    void (*on_missing)(const arrival *awaited);
    bool has_run_program, has_run_runner; /* since the last poll */

    /* Of the poll in progress. */
    peer_survey survey;
    uint64_t began_ns, wake_ns, turns_kept_out, releases;
    gint64 began_us;
    int found_count;
    bool may_answer; /* something outside */
    bool would_sleep, lets_outside_in, is_inner;
} steering;

static uint64_t next_event_key(rondo_source *source)
{
    return identity_next_key(source, LOG_EVENT);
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
    if (identity_is_runners(source))
        return true;
    /* A schedule knows best what came from outside in its run. */
    bool is_outside = peers_is_outside(source) || state_of(source)->has_stranger ||
                      arrivals_find(next_event_key(source));
    if (!(state_of(source)->is_outside = is_outside))
        return !is_held(source);
    if (!arrivals_are_replayed())
        return steering.lets_outside_in && !servers_is_early(source) && !is_held(source);
    const arrival *const *due;
    return !is_held(source) && arrivals_due(&due) > 0 &&
           arrival_time_ns(*due) <= virtual_now_ns() &&
           arrival_has_come(*due, next_event_key(source), peers_unread_size(source), waited_us());
}

static bool has_rival(void)
{
    uint64_t now_ms = virtual_now_ns() / NS_PER_MS, next_ms = deadlines_next_ms(0, UINT64_MAX);
    return !steering.would_sleep || steering.may_answer || actors_include_programs() ||
           departures_next_release_ns() != UINT64_MAX ||
           (next_ms && next_ms <= now_ms + tree_plan()->max_delay_ms);
}

static void let_through(rondo_source *source)
{
    turns_note_activity();
    if (identity_is_runners(source))
        return;
    source_state *state = state_of(source);
    int unread = state->is_outside ? peers_unread_size(source) : 0;
    state->read_size = MAX(unread, 0);
    if (state->is_outside)
        virtual_note_sleep();
    const arrival *replayed = state->is_outside && arrivals_are_replayed() ? arrivals_take() : NULL;
    servers_note_event(source);
    splits_note_event(source);
    log_entry *entry = NULL;
    if (peers_can_be_late(source)) {
        if (steering.would_sleep && virtual_now_ns() > steering.began_ns && !state->held_since_ns)
            wakes_note_event();
        entry = departures_pass(LOG_EVENT, next_event_key(source), source);
        gaps_note_event(source, state->held_since_ns ? state->held_since_ns : virtual_now_ns(),
                        state->is_outside);
    }
    if (entry) {
        entry->kind = rondo_source_as_work(source) ? LATE_FINISH : LATE_EVENT;
        entry->has_rival = has_rival();
        arrivals_place(entry);
        entry->is_outside = state->is_outside;
    }
    identity_count(source, LOG_EVENT);
    if (replayed)
        state->read_size = arrival_read_size(replayed, state->read_size, next_event_key(source));
    if (entry)
        entry->size = state->read_size;
    /* With no bytes, the read finds the end. */
    state->read_size = state->read_size ? state->read_size : UINT32_MAX;
    pool_steps_note_event(source);
    state->held_since_ns = 0;
}

/* An outside stream is read once an event, and no further than was logged. */
static size_t read_limit(void *data, rondo_source *source, size_t capacity)
{
    (void)data;
    source_state *state = state_of(source);
    size_t limit = state->is_outside ? MIN(state->read_size, capacity) : capacity;
    state->read_size = 0;
    limit = splits_limit_read(source, limit);
    servers_note_read(source, limit);
    return limit;
}

static ssize_t take_write(rondo_stream *stream, const struct iovec *parts, size_t count)
{
    ssize_t taken = servers_take_write(stream, parts, count);
    return taken >= 0 ? taken : splits_take_write(stream, parts, count);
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
        if (!is_wake_ups(next.source) && !may_run(next.source))
            continue;
        if (!is_wake_ups(next.source))
            let_through(next.source);
        memmove(&ready[chosen + 1], &ready[chosen], (i - chosen) * sizeof next);
        ready[chosen] = next;
        /* That may have ended the hold of one that was passed over. */
        i = chosen++;
    }
    return chosen;
}

/* ---- Waiting ---- */

static void add_source(rondo_source *source, void *sources)
{
    g_ptr_array_add(sources, source);
}

static bool has_something_to_run(const GPtrArray *ready)
{
    bool found = rondo_loop_has_hidden_event(steering.loop);
    if (found)
        turns_note_activity();
    for (guint i = 0; i < ready->len; i++)
        found |= may_run(ready->pdata[i]);
    return found;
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

/* With nothing held or parked, the kernel can do the waiting. */
static bool nap(uint64_t duration_ns)
{
    return steering.found_count == 0 && parking_is_empty() && duration_ns >= NS_PER_MS &&
           rondo_loop_collect(steering.loop, (int)MIN(duration_ns / NS_PER_MS, INT32_MAX)) >= 0;
}

static void sleep_until(uint64_t wake_ns, bool holds_clock)
{
    const peer_survey *survey = &steering.survey;
    bool is_live = !arrivals_are_replayed();
    bool has_timer = departures_next_release_ns() != UINT64_MAX || deadlines_keep_alive(false);
    uint64_t before_ms = virtual_now_ns() / NS_PER_MS;
    turns_wait(&(actor_wait){.wake_ns = wake_ns,
                             .holds_clock = holds_clock,
                             .has_programs_timer = has_timer,
                             .has_something_coming = has_timer || deadlines_keep_alive(true) ||
                                                     steering.may_answer || holds_clock ||
                                                     survey->runners_outside_count > 0,
                             .awaits_outside = is_live && steering.may_answer,
                             .runner_awaits_outside = survey->runners_outside_count > 0,
                             .is_listening = is_live && survey->is_listening,
                             .has_own_peers = survey->has_own_peers,
                             .has_addon = survey->has_addon},
               nap);
    if (virtual_now_ns() / NS_PER_MS != before_ms)
        virtual_note_sleep();
}

/* All that came in one poll comes in one again. NULL if it is all here. */
static const arrival *first_missing(const GPtrArray *ready, const arrival *const *due, size_t count)
{
    for (; count > 0; due++, count--) {
        bool is_here = false;
        for (guint i = 0; i < ready->len; i++)
            is_here |= arrival_has_come(*due, next_event_key(ready->pdata[i]),
                                        peers_unread_size(ready->pdata[i]), waited_us());
        if (!is_here)
            return *due;
    }
    return NULL;
}

static void wait_for_arrival(const arrival *missing)
{
    if (waited_us() > MAX_ARRIVAL_WAIT_US ||
        (steering.survey.outside_count == 0 && !actors_next(actors_next(NULL)) &&
         waited_us() > UNLIKELY_ARRIVAL_WAIT_US))
        steering.on_missing(missing);
    sleep_until(UINT64_MAX, true);
}

/* A runner's callbacks are not counted, so some may have to run before an arrival can come. */
static bool must_wait_in_replay(const GPtrArray *ready, const arrival *const *due, size_t count)
{
    uint64_t time_ns = arrival_time_ns(*due);
    const arrival *missing = first_missing(ready, due, count);
    if (time_ns <= virtual_now_ns() && !missing)
        return false;
    bool has_other_work =
        steering.would_sleep ? has_something_to_run(ready) : !steering.lets_outside_in;
    if (has_other_work && (steering.would_sleep || watch_is_runner()) && !tree_plan()->is_flat)
        return false;
    if (time_ns <= virtual_now_ns())
        wait_for_arrival(missing);
    else if (steering.wake_ns / NS_PER_MS >= time_ns / NS_PER_MS || !watch_is_runner())
        sleep_until(MIN(time_ns, departures_next_release_ns()), false);
    else if (virtual_now_ns() < steering.wake_ns)
        sleep_until(steering.wake_ns, false);
    else
        return false;
    return true;
}

/* Lets the others run, or time pass, and returns whether to look for events again. */
static bool must_wait(const GPtrArray *ready)
{
    const arrival *const *due;
    size_t count = arrivals_due(&due);
    if (count > 0)
        return must_wait_in_replay(ready, due, count);
    if (!steering.would_sleep || has_something_to_run(ready))
        return false;
    if (!steering.lets_outside_in) {
        steering.lets_outside_in = true;
        if (has_something_to_run(ready))
            return false;
    }
    /* A step that is no longer held is taken in the next turn. */
    if (virtual_now_ns() >= steering.wake_ns || departures_release_count() != steering.releases)
        return false;
    uint64_t due_ns = arrivals_are_replayed() ? UINT64_MAX : servers_next_due_ns();
    uint64_t wake_ns = MIN(steering.wake_ns, MIN(departures_next_release_ns(), due_ns));
    bool is_last_chance = wake_ns == UINT64_MAX && !actors_next(actors_next(NULL));
    if (is_last_chance && arrivals_awaited())
        steering.on_missing(arrivals_awaited());
    if (is_last_chance)
        arrivals_end_replay();
    steering.may_answer = steering.survey.outside_count > count_finished_peers(ready);
    sleep_until(wake_ns, false);
    return true;
}

static void begin_poll(int timeout_ms)
{
    turns_resume();
    bool is_spinning = (steering.has_run_program || steering.has_run_runner) &&
                       virtual_creep(!steering.has_run_program);
    steering.has_run_program = steering.has_run_runner = false;
    steering.would_sleep = timeout_ms != 0;
    steering.began_ns = virtual_now_ns();
    steering.wake_ns =
        timeout_ms < 0 ? UINT64_MAX : (rondo_loop_now_ms(steering.loop) + timeout_ms) * NS_PER_MS;
    steering.turns_kept_out = steering.lets_outside_in ? 0 : steering.turns_kept_out + 1;
    steering.lets_outside_in = steering.turns_kept_out >= MAX_TURNS_KEPT_OUT;
    steering.is_inner = false;
    if (is_spinning || steering.lets_outside_in)
        turns_yield();
    if (launches_settle())
        turns_note_activity();
    steering.began_us = g_get_monotonic_time();
}

/* In a replay, the arrival that is waited for may be the end of a request that was held. */
static void step_while_waiting(void)
{
    const arrival *const *due;
    if (parking_any_can_end() || (!tree_plan()->is_flat && arrivals_due(&due) > 0 &&
                                  departures_release_count() != steering.releases)) {
        (void)rondo_work_step_as_chosen(steering.loop);
    }
}

static bool oversleeps(void)
{
    return steering.would_sleep && virtual_now_ns() >= steering.wake_ns && wakes_oversleep();
}

static int wait_for_events(void *data, rondo_loop *loop, int timeout_ms)
{
    (void)data;
    begin_poll(timeout_ms);
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    do {
        step_while_waiting();
        steering.survey = peers_survey(loop);
        parking_add_to_survey(&steering.survey);
        steering.may_answer = steering.survey.outside_count > 0;
        servers_settle();
        steering.found_count = rondo_loop_collect(loop, 0);
        g_ptr_array_set_size(ready, 0);
        rondo_loop_walk_ready(loop, add_source, ready);
    } while (steering.found_count >= 0 && (must_wait(ready) || oversleeps()));
    rondo_loop_update_time(loop);
    return steering.found_count;
}

/* ---- What the actor does ---- */

void steering_notice(rondo_notice notice, source_record *record, int64_t value)
{
    rondo_source *source = record ? record->source : NULL;
    value = (int64_t)identity_notice(notice, record, value);
    bool is_news = record && (notice == RONDO_NOTICE_MADE || notice == RONDO_NOTICE_CHANGED);
    if (is_news && record->timer.deadline_ms)
        stalls_note_deadline(source, record->timer.deadline_ms);
    if (is_news && record->kind == KIND_CONNECT)
        peers_note_own(&((rondo_stream_request *)source)->stream->handle.source);
    if (notice == RONDO_NOTICE_ENTER) {
        turns_resume();
        turns_note_activity();
        bool is_runners = identity_is_runners(source);
        *(is_runners ? &steering.has_run_runner : &steering.has_run_program) = true;
        if (!is_runners)
            blocking_note_callback((uint64_t)value);
    }
    if (record)
        servers_notice(notice, record);
    if (notice == RONDO_NOTICE_LEAVE)
        splits_note_leave();
    departures_notice(notice, source, value);
    gaps_notice(notice, source, value);
    if (notice == RONDO_NOTICE_ENDED)
        state_forget(source);
    else if (notice == RONDO_NOTICE_SLEEP)
        pool_steps_note_sleep();
    else if (notice == RONDO_NOTICE_PHASE && value == RONDO_PHASE_POLL)
        steering.releases = departures_release_count();
}

void steering_start(rondo_loop *loop, launch *by, void (*on_missing)(const arrival *awaited))
{
    steering.loop = loop;
    steering.on_missing = on_missing;
    pool_steps_start(loop);
    identity_start(by);
    latencies_start(!by);
    departures_start();
    splits_start();
    begin_afresh(identity_present_scope()->key);
    rondo_loop_set_clock(loop,
                         &(rondo_clock){NULL, turns_now_ns, wait_for_events, turns_pass_time});
    rondo_loop_set_write_taker(loop, take_write);
    rondo_loop_set_chooser(
        loop,
        &(rondo_chooser){.order = order, .next_step = pool_steps_next, .read_limit = read_limit});
}
