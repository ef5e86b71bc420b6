#include "pool_steps.h"

#include "departures.h"
#include "identity.h"
#include "parking.h"
#include "sources.h"
#include "tree.h"
#include "turns.h"

static _Thread_local struct {
    rondo_loop *loop;
    size_t threads_held;
    rondo_work *last_stepped;
    bool has_held_step;
} pool;

void pool_steps_start(rondo_loop *loop)
{
    pool.loop = loop;
}

/* A request whose completion is held has not, as far as anyone can tell, given up its thread. */
static void count_held_thread(rondo_work *const *started, size_t count)
{
    rondo_work *last = g_steal_pointer(&pool.last_stepped);
    for (size_t i = 0; last && i < count; i++)
        if (started[i] == last)
            return;
    if (last && departures_will_hold(identity_next_key(&last->source, LOG_EVENT))) {
        state_of(&last->source)->holds_a_thread = true;
        pool.threads_held++;
    }
}

/* False if it is held. */
static bool pass_step(rondo_source *source)
{
    uint64_t key = identity_next_key(source, LOG_STEP);
    if (departures_hold(key, source, &state_of(source)->held_since_ns)) {
        pool.has_held_step = true;
        return false;
    }
    log_entry *entry = departures_pass(LOG_STEP, key, source);
    if (entry)
        entry->kind = identity_is_first(source, LOG_STEP) ? LATE_START : LATE_STEP;
    identity_count(source, LOG_STEP);
    return true;
}

rondo_work *pool_steps_next(void *data, rondo_work *const *started, size_t count)
{
    (void)data;
    count_held_thread(started, count);
    size_t size = rondo_work_pool_size(pool.loop);
    for (size_t i = 0; i < count && i + pool.threads_held < size; i++) {
        rondo_source *source = &started[i]->source;
        if (parking_has(source) ? !parking_can_end(source)
                                : !identity_is_runners(source) && !pass_step(source))
            continue;
        turns_note_activity();
        return pool.last_stepped = started[i];
    }
    return NULL;
}

/* In Node, the loop's thread sends each later step of a recursive mkdir. */
static bool waits_for_loop(rondo_work *work)
{
    const source_record *record = watch_find(&work->source);
    return identity_is_runners(&work->source) || (record && record->resource.makes_parents &&
                                                  !identity_is_first(&work->source, LOG_STEP));
}

void steering_work_while_blocked(void)
{
    if (pool.loop && !tree_plan()->is_flat)
        (void)rondo_work_step_unless(pool.loop, waits_for_loop);
}

typedef struct {
    const touch *touched;
    rondo_source *found;
    size_t left;
} rival_search;

static void consider_rival(rondo_source *source, void *data)
{
    rival_search *search = data;
    if (search->found || !rondo_source_as_work(source))
        return;
    const source_record *record = watch_find(source);
    if (!record || identity_is_runners(source) || !identity_is_first(source, LOG_STEP))
        return;
    if (search->left-- == 0) {
        search->found = source;
        return;
    }
    touch own = touch_of_resource(&record->resource);
    if (touches_conflict(&own, search->touched))
        search->found = source;
}

rondo_source *pool_steps_find_rival(const touch *touched, size_t most)
{
    rival_search search = {.touched = touched, .left = most};
    if (pool.loop && !tree_plan()->is_flat && rondo_work_in_flight(pool.loop) > 0)
        rondo_loop_walk(pool.loop, consider_rival, &search);
    return search.found;
}

void steering_drain_pool(void)
{
    for (;;) {
        pool.has_held_step = false;
        (void)rondo_work_step_as_chosen(pool.loop);
        if (!pool.has_held_step)
            return;
        uint64_t release_ns = departures_next_release_ns();
        if (release_ns != UINT64_MAX)
            turns_sleep_until(release_ns);
    }
}

void pool_steps_note_sleep(void)
{
    count_held_thread(NULL, 0);
}

void pool_steps_note_event(rondo_source *source)
{
    source_state *state = state_of(source);
    pool.threads_held -= state->holds_a_thread;
    state->holds_a_thread = false;
}
