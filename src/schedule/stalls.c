#include "stalls.h"

#include "deadlines.h"
#include "departures.h"
#include "gaps.h"
#include "sources.h"
#include "tree.h"
#include "turns.h"
#include "virtual_clock.h"
#include "wakes.h"

enum { MAX_STALL_CHOICES = 12, MAX_NEW_DEADLINES = 4, FRAME_MS = 17 };
/* Within a callback, a collection or another process takes a small part of the longest delay. */
enum { PAUSES_IN_MAX_DELAY = 20 };
/* Saved schedules have keys that were made from this. */
enum { FRAME_KEY_SEED = 8 };

static _Thread_local struct {
    const schedule *plan;
    run_log *log;
    uint32_t frame_count;
    rondo_phase phase;
    scope *scope;           /* of the latest callback */
    bool has_listed_stalls; /* since the last timers phase or change of a timer */

    /* Of the running callback. */
    const log_entry *callback;
    const departure *slow;
    uint64_t new_deadlines_ms[MAX_NEW_DEADLINES];
    size_t new_deadline_count;
    uint64_t callback_key, timer_count;
    log_entry last_timer;
    bool has_read_clock;
} run;

void stalls_start_actor(void)
{
    run.plan = tree_plan();
    run.log = tree_log();
    run.scope = identity_present_scope();
}

void stalls_enter_scope(rondo_source *source)
{
    run.scope = identity_scope_of(source);
}

uint32_t stalls_left_ms(void)
{
    return run.plan->max_delay_ms - run.scope->stalled_ms;
}

void stalls_spend(uint64_t ms)
{
    run.scope->stalled_ms += MIN(ms, stalls_left_ms());
}

static bool stall_from(const departure *wanted, uint64_t from_ns)
{
    if (!wanted || wanted->ms > stalls_left_ms())
        return false;
    departures_make(wanted);
    stalls_spend(wanted->ms);
    turns_sleep_until(from_ns + wanted->ms * NS_PER_MS);
    return true;
}

static void stall(const departure *wanted)
{
    stall_from(wanted, virtual_now_ns());
}

/* It counts from the timer's time, as a replay may have slept on already, for an arrival. */
bool stalls_wake_late(uint64_t key, rondo_source *timer, uint64_t due_ms)
{
    run.scope = identity_scope_of(timer);
    return stall_from(departures_find(LATE_WAKE, key, timer), due_ms * NS_PER_MS);
}

uint32_t stalls_left_ms_of(rondo_source *source)
{
    return run.plan->max_delay_ms - identity_scope_of(source)->stalled_ms;
}

static void offer_stall(const log_entry *place, departure_kind kind, uint32_t ms)
{
    log_entry *choice = run_log_add(run.log, LOG_CHOICE, 0);
    if (!choice)
        return;
    *choice = *place;
    choice->type = LOG_CHOICE;
    choice->kind = kind;
    choice->ms = ms;
}

/* If a stall from `from_ms` could reach a deadline after `after_ms`, that choice goes unlisted. */
static void skip_choices(uint64_t from_ms, uint64_t after_ms, uint64_t position)
{
    const deadline *next = run.log ? deadlines_find(after_ms, position, NULL) : NULL;
    if (!next || next->deadline_ms > from_ms + stalls_left_ms())
        return;
    run.log->is_partial = true;
    gaps_note_unlisted_choices(next->timer);
}

/* Logs the stalls that carry `from_ms` to each later deadline set before `position`, and `past_ms`
 * on. */
static void list_stalls(departure_kind kind, uint64_t from_ms, uint64_t position, uint32_t past_ms)
{
    uint64_t deadline_ms = from_ms - past_ms;
    for (size_t count = 0; (deadline_ms = deadlines_next_ms(deadline_ms, position)); count++) {
        uint64_t stall_ms = deadline_ms - from_ms + past_ms;
        if (stall_ms > stalls_left_ms())
            return;
        if (count == MAX_STALL_CHOICES) {
            skip_choices(from_ms, deadline_ms - 1, position);
            return;
        }
        offer_stall(run.callback, kind, (uint32_t)stall_ms);
    }
}

void steering_note_clock_read(void)
{
    run.has_read_clock = true;
    if (virtual_creep(identity_is_between_tests()))
        turns_yield();
}

static void list_choices(void)
{
    /* A callback that begins late sets its timers late, so that they fall behind older ones. */
    for (size_t i = 0; i < run.new_deadline_count; i++)
        list_stalls(LATE_CALLBACK, run.new_deadlines_ms[i], departures_position(), 1);
    /* A timer that looks at the clock can tell that it is late, though no order changes. */
    if (run.has_read_clock && run.callback->is_users && run.phase == RONDO_PHASE_TIMERS &&
        run.scope->stalled_ms == 0)
        offer_stall(run.callback, LATE_CALLBACK, run.plan->max_delay_ms);
    /* Among I/O callbacks that touch no timer, it makes no difference which one is slow. */
    bool is_io = run.phase == RONDO_PHASE_POLL || run.phase == RONDO_PHASE_PENDING ||
                 run.phase == RONDO_PHASE_CLOSE;
    if (!is_io || !run.has_listed_stalls)
        list_stalls(SLOW_CALLBACK, virtual_now_ns() / NS_PER_MS, UINT64_MAX, 0);
    run.has_listed_stalls = is_io;
}

/* A pause between two timers of one callback puts the second behind those due at or soon after it.
 */
static void list_pauses(uint64_t deadline_ms)
{
    uint32_t limit_ms = MAX(run.plan->max_delay_ms / PAUSES_IN_MAX_DELAY, 1);
    limit_ms = MIN(limit_ms, stalls_left_ms());
    for (uint64_t rival_ms = deadline_ms - 1;
         (rival_ms = deadlines_next_ms(rival_ms, UINT64_MAX)) && rival_ms - deadline_ms < limit_ms;)
        offer_stall(&run.last_timer, PAUSE, (uint32_t)(rival_ms - deadline_ms + 1));
}

static void pause_after(rondo_source *timer)
{
    uint64_t key = hash_add(run.callback_key, ++run.timer_count);
    run.last_timer = departures_place(key, timer);
    stall(departures_find(PAUSE, key, timer));
}

void stalls_note_deadline(rondo_source *timer, uint64_t deadline_ms)
{
    const deadline *known = deadlines_of(timer);
    if (known && known->deadline_ms == deadline_ms)
        return;
    if (identity_is_runners(timer)) {
        deadlines_set(timer, deadline_ms, departures_position());
        return;
    }
    if (run.timer_count > 0)
        list_pauses(deadline_ms);
    deadlines_set(timer, deadline_ms, departures_position());
    if (run.callback_key)
        pause_after(timer);
    run.has_listed_stalls = false;
    for (size_t i = 0; i < run.new_deadline_count; i++)
        if (run.new_deadlines_ms[i] == deadline_ms)
            return;
    if (run.new_deadline_count < MAX_NEW_DEADLINES)
        run.new_deadlines_ms[run.new_deadline_count++] = deadline_ms;
    else
        skip_choices(deadline_ms, deadline_ms - 1, departures_position());
}

void stalls_enter_callback(uint64_t key, rondo_source *source, const log_entry *entry)
{
    run.new_deadline_count = run.timer_count = 0;
    run.callback_key = key;
    run.has_read_clock = false;
    run.callback = entry;
    run.slow = departures_find(SLOW_CALLBACK, key, source);
    stall(departures_find(LATE_CALLBACK, key, source));
}

void stalls_leave_callback(void)
{
    if (run.callback)
        list_choices();
    stall(run.slow);
    if (run.callback)
        wakes_note_callback();
    run.callback = NULL;
    run.callback_key = run.timer_count = 0;
    run.slow = NULL;
}

bool stalls_is_pending(const departure *wanted)
{
    return wanted == run.slow;
}

void stalls_note_phase(rondo_phase phase)
{
    run.phase = phase;
    run.has_listed_stalls &= phase != RONDO_PHASE_TIMERS && phase != RONDO_PHASE_POLL;
}

/* ---- The first turn, and frames ---- */

static void offer(departure_kind kind, uint64_t key, uint32_t frame, uint64_t ms)
{
    log_entry *entry = ms <= run.plan->max_delay_ms ? departures_add_choice(kind, key, NULL) : NULL;
    if (!entry)
        return;
    entry->ms = (uint32_t)ms;
    entry->is_users = true;
    entry->subject.frame = frame;
}

bool steering_hurries_first_turn(void)
{
    if (identity_is_between_tests())
        return false;
    uint64_t key = FIRST_WAIT_KEY + identity_present_scope()->key;
    const departure *early = departures_find(EARLY_TURN, key, NULL);
    if (early)
        departures_make(early);
    else
        offer(EARLY_TURN, key, 0, 0);
    return early;
}

/* A frame can be dropped, or fall behind any of the next timers. */
uint32_t steering_frame_delay_ms(uint64_t due_ms)
{
    uint64_t key = hash_add(FRAME_KEY_SEED, ++run.frame_count);
    const departure *late = departures_find(LATE_FRAME, key, NULL);
    if (late) {
        departures_make(late);
        return late->ms;
    }
    offer(LATE_FRAME, key, run.frame_count, 1);
    offer(LATE_FRAME, key, run.frame_count, FRAME_MS);
    uint64_t deadline_ms = due_ms;
    for (size_t count = 0;
         count < MAX_STALL_CHOICES && (deadline_ms = deadlines_next_ms(deadline_ms, UINT64_MAX));
         count++)
        offer(LATE_FRAME, key, run.frame_count, deadline_ms - due_ms + 1);
    if (deadline_ms)
        skip_choices(due_ms, deadline_ms, UINT64_MAX);
    return 0;
}
